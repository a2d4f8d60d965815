/* Walks an object along its definition, for what NAP reads and then cannot initialize. */
#include "structure/nap-check-private.h"

#include "document/file-names.h"
#include "document/resolve-private.h"
#include "types/layer-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

/* Links between sounds may form a loop. */
#define LONGEST_CHAIN 8

static const DioValue *find_value (const DioValue *holder, const DioValue *member) {
  const DioValue *value = dio_value_get_member (holder, member->string);
  DIO_VALUE_FOREACH (name, dio_value_get_member (member, "OlderNames"))
    if (value == NULL && cJSON_IsString (name))
      value = dio_value_get_member (holder, name->valuestring);
  return value;
}

static gboolean says (const DioValue *member, const char *key) {
  return dio_value_get_bool (dio_value_get_member (member, key));
}

/* NAP goes by a file's content, so only a name that is clearly of another type tells. But no other
 * program writes NAP's meshes. */
static gboolean is_wrong_file (const char *written, const char *file_type) {
  const char *found = dio_file_type_guess (written);
  if (g_str_equal (file_type, "Mesh"))
    return g_strcmp0 (found, file_type) != 0;
  if (!g_strv_contains (DIO_NAMES ("Image", "Audio", "Font"), file_type))
    return FALSE;
  return found != NULL ? !g_str_equal (found, file_type) : dio_path_is_model (written);
}

static void check_file (const DioNapCheck *check, const char *path, const DioValue *member,
                        const char *written) {
  const DioDocument *document = check->object->document;
  const char *file_type = dio_value_get_text (member, "Of");
  /* What an application's own type does about a file is not known. */
  const gboolean is_needed = says (member, "Required") || dio_type_get_source (check->type) == NULL;
  if (*written == '\0') {
    if (says (member, "Required") && dio_type_get_source (check->type) == NULL)
      dio_nap_unfinished (check, path, _ ("no file is chosen"));
    return;
  }
  g_autofree char *folder = dio_document_resolve_file (document, ".");
  DioMended mended = 0;
  g_autofree char *file = dio_path_resolve (written, folder, &mended);
  const gboolean exists = g_file_test (file, G_FILE_TEST_EXISTS);
  if (is_wrong_file (written, file_type))
    dio_nap_refused (check, path,
                     g_str_equal (file_type, "Mesh")
                         ? _ ("NAP reads only its own .mesh files here, and not “%s”")
                         : _ ("“%s” is not the kind of file that NAP reads here"),
                     written);
  else if (exists && mended != 0)
    dio_nap_unsure (check, path, _ ("on Linux, NAP does not find “%s” as it is spelled"), written);
  else if (!exists && !dio_nap_get_files ()->is_built (document, written))
    dio_problems_add (check->problems, is_needed ? DIO_SEVERITY_ERROR : DIO_SEVERITY_WARNING,
                      DIO_PROBLEM_NAP_UNFINISHED, check->object, path,
                      _ ("the file “%s” is missing"), written);
}

static void check_limits (const DioNapCheck *check, const char *path, const DioValue *member,
                          double number) {
  const DioValue *least = dio_value_get_member (member, "Least");
  const DioValue *most = dio_value_get_member (member, "Most");
  if (cJSON_IsNumber (least) && number < least->valuedouble)
    dio_nap_unfinished (check, path, _ ("NAP needs at least %g here"), least->valuedouble);
  else if (cJSON_IsNumber (most) && number > most->valuedouble)
    dio_nap_unfinished (check, path, _ ("NAP takes at most %g here"), most->valuedouble);
}

static const DioObject *follow (const DioNapCheck *check, const char *link) {
  g_autofree char *id = dio_link_get_name (DIO_KIND_COMPONENT, link);
  const DioObject *target = dio_document_find (check->object->document, link);
  return target != NULL ? target : dio_document_find (check->object->document, id);
}

static guint count_in_file (const DioNapCheck *check, const DioValue *written) {
  if (!check->is_thorough || !cJSON_IsString (written))
    return 0;
  g_autofree char *path = dio_document_resolve_file (check->object->document, written->valuestring);
  return dio_nap_get_files ()->count_channels (path);
}

static guint count_in_files (const DioNapCheck *check, const DioValue *list) {
  guint sum = 0;
  DIO_VALUE_FOREACH (written, list) {
    const guint count = count_in_file (check, written);
    if (count == 0)
      return 0;
    sum += count;
  }
  return sum;
}

/* 0 if that is not known. */
static guint count_channels (const DioNapCheck *check, const DioObject *source, guint depth) {
  const DioValue *names = dio_object_get_nap_fact (source, "ChannelCount");
  if (names == NULL || depth == LONGEST_CHAIN)
    return 0;
  g_autoptr (DioValue) whole = dio_object_read_complete (source);
  DIO_VALUE_FOREACH (name, names) {
    const char *key = cJSON_IsString (name) ? name->valuestring : "";
    const DioValue *value = dio_value_get_member (whole, key);
    const DioValue *member =
        dio_value_get_member (dio_object_get_nap_fact (source, "Members"), key);
    if (g_str_equal (dio_value_get_text (member, "Kind"), "file"))
      return cJSON_IsArray (value) ? count_in_files (check, value) : count_in_file (check, value);
    if (cJSON_IsString (value))
      return count_channels (check, follow (check, value->valuestring), depth + 1);
    if (cJSON_IsNumber (value))
      return (guint) CLAMP (value->valuedouble, 0, G_MAXINT32);
    if (dio_value_get_length (value) > 0)
      return dio_value_get_length (value);
  }
  return 0;
}

/* Every sound has a channel 0, and a number below that is silence. */
static void check_channels (const DioNapCheck *check, const char *path, const char *link,
                            const DioValue *value) {
  double highest = dio_value_get_number (value);
  DIO_VALUE_FOREACH (item, value)
    highest = MAX (highest, dio_value_get_number (item));
  const DioObject *source = follow (check, dio_value_get_text (check->value, link));
  const guint count = highest >= 1 ? count_channels (check, source, 0) : 0;
  if (count > 0 && highest >= count)
    dio_nap_unfinished (
        check, path,
        g_dngettext (GETTEXT_PACKAGE,
                     "NAP refuses channel %g, since “%s” has %u channel, counted from 0",
                     "NAP refuses channel %g, since “%s” has %u channels, counted from 0", count),
        highest, source->data->id, count);
}

static void check_members (const DioNapCheck *check, const char *path, const DioValue *definition,
                           const DioValue *holder);

static void check_item (const DioNapCheck *check, const char *path, const DioValue *member,
                        const DioValue *value) {
  const char *kind = dio_value_get_text (member, "Kind");
  if (g_str_equal (kind, "file") && cJSON_IsString (value)) {
    check_file (check, path, member, value->valuestring);
  } else if (cJSON_IsNumber (value)) {
    check_limits (check, path, member, value->valuedouble);
  } else if (g_str_equal (kind, "struct") && cJSON_IsObject (value)) {
    check_members (check, path, member, value);
    const gboolean draws_mesh = dio_type_is_a (check->type, "nap::RenderableMeshComponent") &&
                                g_str_equal (path, "MaterialInstance");
    if (g_str_equal (dio_value_get_text (member, "Of"), "nap::MaterialInstanceResource"))
      dio_nap_check_material (check, path, value,
                              draws_mesh ? follow (check, dio_value_get_text (check->value, "Mesh"))
                                         : NULL);
  }
}

static void check_members (const DioNapCheck *check, const char *path, const DioValue *definition,
                           const DioValue *holder) {
  DIO_VALUE_FOREACH (member, dio_value_get_member (definition, "Members")) {
    const DioValue *value = find_value (holder, member);
    const char *link = dio_value_find_text (member, "ChannelOf");
    g_autofree char *inner =
        dio_property_path_append (path, value != NULL ? value->string : member->string);
    if (says (member, "NotEmpty") && (value != NULL || !says (member, "Required")) &&
        *dio_value_get_text (holder, member->string) == '\0')
      dio_nap_unfinished (check, inner, _ ("NAP refuses an empty text here"));
    if (value == NULL)
      continue;
    if (link != NULL)
      check_channels (check, inner, link, value);
    if (!says (member, "Array"))
      check_item (check, inner, member, value);
    guint index = 0;
    DIO_VALUE_FOREACH (item, says (member, "Array") && cJSON_IsArray (value) ? value : NULL) {
      g_autofree char *at = g_strdup_printf ("%s/%u", inner, index++);
      check_item (check, at, member, item);
    }
  }
}

static void check_room (const DioNapCheck *check) {
  const char *cull = dio_value_get_text (check->value, "CullMode");
  if (says (check->value, "FlipNormals") && (*cull == '\0' || g_str_equal (cull, "Back")))
    dio_nap_unsure (
        check, "FlipNormals",
        _ ("NAP shows this box only from outside; for a room, set the cull mode to Front"));
}

/* On Linux a device's name is “Client:Port 24:0”. Other systems' names seldom have a colon. */
static void check_device (const DioNapCheck *check, const char *path, const DioValue *name) {
  if (cJSON_IsString (name) && strchr (name->valuestring, ':') != NULL &&
      !g_regex_match_simple (" [0-9]+:[0-9]+$", name->valuestring, 0, 0))
    dio_nap_unsure (check, path,
                    _ ("NAP finds a MIDI device only by its whole name, which on Linux ends in "
                       "numbers such as “24:0”; choose “%s” again"),
                    name->valuestring);
}

void dio_nap_check_values (const DioNapCheck *check) {
  const DioValue *value = check->value;
  check_members (check, "", dio_type_get_definition (check->type), value);
  if (dio_type_is_a (check->type, "nap::Material"))
    dio_nap_check_material (check, "", value, NULL);
  else if (dio_type_is_a (check->type, "nap::BoxMesh"))
    check_room (check);
  else if (dio_type_is_a (check->type, "nap::MidiOutputPort"))
    check_device (check, "Port", dio_value_get_member (value, "Port"));
  else if (dio_type_is_a (check->type, "nap::MidiInputPort"))
    DIO_VALUE_FOREACH (name, dio_value_get_member (value, "Ports"))
      check_device (check, "Ports", name);
}
