"""Writes a made-up NAP module: for each component a header and a source file, of about the sizes
that real ones have."""
MEMBERS = (
    ('float', ' = 0.5f'), ('ResourcePtr<ParameterFloat>', ''), ('bool', ' = true'),
    ('glm::vec3', ' = { 1.0f, 0.0f, 0.0f }'), ('ComponentPtr<TransformComponent>', ''))
METHODS = 6

HEADER = '''/* Made up for a benchmark. These lines stand where a real file has its licence,
 * which takes about as much room. */
#pragma once

#include <component.h>
#include <componentptr.h>
#include <nap/resourceptr.h>
#include <parameternumeric.h>

namespace nap
{{
\tclass {name}Instance;

\t/**
\t * Moves its entity along with a parameter. Add it to an entity that has a transform,
\t * and link it to the parameter that it should follow.
\t */
\tclass NAPAPI {name} : public {base}
\t{{
\t\tRTTI_ENABLE({base})
\t\tDECLARE_COMPONENT({name}, {name}Instance)
\tpublic:
\t\tvoid getDependentComponents(std::vector<rtti::TypeInfo>& components) const override;
{members}\t}};

\t/**
\t * The part of {name} that runs.
\t */
\tclass NAPAPI {name}Instance : public ComponentInstance
\t{{
\t\tRTTI_ENABLE(ComponentInstance)
\tpublic:
\t\t{name}Instance(EntityInstance& entity, Component& resource) :
\t\t\tComponentInstance(entity, resource) {{ }}
{methods}
\tprivate:
\t\t{name}* mResource = nullptr;
\t\tstd::vector<glm::vec3> mPoints;\t\t\t///< Where it has been
\t}};
}}
'''
DECLARATION = '''
\t\t/**
\t\t * Moves every point a step further, and keeps it within the limits of the resource.
\t\t * @param deltaTime the time since the last frame, in seconds
\t\t * @param errorState says what went wrong, if anything did
\t\t * @return whether all points could be moved
\t\t */
\t\tvirtual bool step{number}(double deltaTime, utility::ErrorState& errorState);
'''
SOURCE = '''#include "{file}.h"

#include <entity.h>
#include <nap/core.h>

RTTI_BEGIN_CLASS(nap::{name})
{properties}RTTI_END_CLASS

RTTI_BEGIN_CLASS_NO_DEFAULT_CONSTRUCTOR(nap::{name}Instance)
\tRTTI_CONSTRUCTOR(nap::EntityInstance&, nap::Component&)
RTTI_END_CLASS

namespace nap
{{{bodies}}}
'''
BODY = '''
\tbool {name}Instance::step{number}(double deltaTime, utility::ErrorState& errorState)
\t{{
\t\t// Without a transform there is nothing to move
\t\tauto* transform = getEntityInstance()->findComponent<TransformComponentInstance>();
\t\tif (!errorState.check(transform != nullptr, "%s: no transform", mID.c_str()))
\t\t\treturn false;

\t\tconst float distance = mResource->mValue0 * static_cast<float>(deltaTime);
\t\tfor (auto& point : mPoints)
\t\t{{
\t\t\t// Points that have left the box come back on the other side
\t\t\tpoint += mResource->mValue3 * distance;
\t\t\tif (glm::length(point) > mResource->mValue1->mMaximum)
\t\t\t\tpoint = -glm::normalize(point) * mResource->mValue1->mMinimum;
\t\t}}

\t\ttransform->setTranslate(mPoints.empty() ? glm::vec3(0.0f) : mPoints.front());
\t\ttransform->setRotate(glm::angleAxis(distance, math::Y_AXIS));
\t\treturn true;
\t}}
'''


def write(folder, n_files):
    folder.mkdir(exist_ok=True)
    for index in range(n_files // 2):
        name = f'Mover{index}Component'
        members = ''.join(f"\t\t{kind} mValue{number}{value};\t\t///< Property: 'Value{number}' "
                          'how far the entity moves in a second\n'
                          for number, (kind, value) in enumerate(MEMBERS))
        properties = ''.join(f'\tRTTI_PROPERTY("Value{index}_{number}", '
                             f'&nap::{name}::mValue{number}, '
                             'nap::rtti::EPropertyMetaData::Default)\n'
                             for number in range(len(MEMBERS)))
        (folder / f'{name.lower()}.h').write_text(HEADER.format(
            name=name, base=f'Mover{index - 1}Component' if index % 4 else 'Component',
            members=members,
            methods=''.join(DECLARATION.format(number=number) for number in range(METHODS))))
        (folder / f'{name.lower()}.cpp').write_text(SOURCE.format(
            name=name, file=name.lower(), properties=properties,
            bodies=''.join(BODY.format(name=name, number=number) for number in range(METHODS))))
