/* The whole public API of libdiorama. Include this header and no other, and call dio_init () first.
 *
 * Unless a function says otherwise, it borrows its arguments for the call, and none may be NULL but
 * a `GError **`. What the caller owns is freed with its type's _free () or _unref (), or else with
 * g_free (), g_array_unref () or g_ptr_array_unref (); g_autoptr works for all. A function that
 * takes a `GError **` returns FALSE, NULL or { 0 } when it sets one. Paths are in the file system's
 * encoding, and other text is UTF-8. Use a document and its scenes from one thread at a time.
 *
 * A documented name changes only where users gain, and the changelog then gives the upgrade step.
 * Structs may gain members, so zero the whole of any that you fill in: its `reserved` members then
 * keep their defaults. Handles, poses, vertices, bounds, rays, DioSameEnds, DioArray and the items
 * of an agent group's overrides are plain values, which never grow. */
#pragma once

/* Writing a component: describing a type, and working on the scene from its hooks. */
#include "types/base.h"
#include "types/module.h"
#include "types/type.h"
#include "types/value.h"

#include "scene/drive.h"
#include "scene/find.h"
#include "scene/host.h"
#include "scene/input.h"
#include "scene/keys.h"
#include "scene/next.h"
#include "scene/runtime.h"
#include "scene/scene.h"
#include "scene/transform.h"

/* Components that draw, lay out crowds or talk to devices: meshes, images, the stock types and
 * signals. */
#include "assets/image.h"
#include "assets/mesh.h"
#include "assets/model.h"
#include "assets/paths.h"
#include "assets/requests.h"
#include "render/camera.h"
#include "render/draw-list.h"
#include "render/guide.h"
#include "render/surface.h"

#include "components/behaviors/actions.h"
#include "components/behaviors/behaviors.h"
#include "components/changing-meshes.h"
#include "components/in-view.h"
#include "components/input-components.h"
#include "components/parameters.h"
#include "crowds/agents.h"
#include "crowds/behavior.h"
#include "crowds/curve.h"
#include "signals/ports.h"
#include "signals/signals.h"
#include "signals/sound.h"
#include "signals/video.h"

/* Embedding: opening a file, and playing and drawing it in a program of your own. */
#include "components/stock.h"
#include "document/document.h"
#include "document/problem.h"

#include "render/offscreen.h"
#include "render/renderer.h"
#include "render/view.h"

#include "assets/opening.h"
#include "components/module-resource.h"
#include "document/watch.h"
#include "scene/dump.h"
#include "scene/recording.h"
#include "types/folders.h"

/* Editing: changing a document with undo, as the editor and the tool do. Components and players
 * need none of this. */
#include "edits/edits.h"
#include "edits/variations.h"
#include "scene/settling.h"
#include "structure/check.h"
#include "structure/conflicts.h"
#include "structure/field.h"
#include "structure/links.h"
#include "structure/overrides.h"
#include "structure/place.h"
#include "structure/variants.h"

#include "import/export.h"
#include "import/import.h"
#include "merge/merge.h"

#include "document/delta.h"
#include "document/file-names.h"
#include "document/replace.h"
#include "render/thumbnail.h"
