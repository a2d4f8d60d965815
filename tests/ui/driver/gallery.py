"""A small NAP project with its own module, an add-on that it requires and one that it does not.

Its one poster is a subclass of the renderable mesh, and has a "Color" of its own.
"""

import json

from .scenes import entity, scene, transform

POSTER_HEADER = """#pragma once
namespace nap
{
    enum class EFrame { Bare, Wood, Steel };

    /** Hangs a picture on the wall. */
    class NAPAPI PosterComponent : public RenderableMeshComponent
    {
        RTTI_ENABLE(RenderableMeshComponent)
    public:
        EFrame mFrame = EFrame::Wood;       ///< Property: 'Frame' what goes around it
        double mAge = 0.1;
        uint8 mCopies = 3;
        ResourcePtr<ParameterFloat> mColor;
        ResourcePtr<Texture2D> mMask;
    };

    class NAPAPI Caption : public Resource
    {
        RTTI_ENABLE(Resource)
    public:
        std::string mWords = "Untitled";
        int mSize = 12;
    };
}
"""
POSTER_SOURCE = """#include "poster.h"
RTTI_BEGIN_ENUM(nap::EFrame)
    RTTI_ENUM_VALUE(nap::EFrame::Bare, "None"),
    RTTI_ENUM_VALUE(nap::EFrame::Wood, "Oak"),
    RTTI_ENUM_VALUE(nap::EFrame::Steel, "Steel")
RTTI_END_ENUM

RTTI_BEGIN_CLASS(nap::PosterComponent)
    RTTI_PROPERTY("Frame", &nap::PosterComponent::mFrame, nap::rtti::EPropertyMetaData::Default)
    RTTI_PROPERTY("Age", &nap::PosterComponent::mAge, nap::rtti::EPropertyMetaData::Default)
    RTTI_PROPERTY("Copies", &nap::PosterComponent::mCopies, nap::rtti::EPropertyMetaData::Default)
    RTTI_PROPERTY("Color", &nap::PosterComponent::mColor, nap::rtti::EPropertyMetaData::Default)
    RTTI_PROPERTY("Mask", &nap::PosterComponent::mMask, nap::rtti::EPropertyMetaData::Default)
RTTI_END_CLASS

RTTI_BEGIN_CLASS(nap::Caption)
    RTTI_PROPERTY("Words", &nap::Caption::mWords, nap::rtti::EPropertyMetaData::Default)
RTTI_END_CLASS
"""
POSTER_SOURCE_WITH_SIZE = POSTER_SOURCE.removesuffix("RTTI_END_CLASS\n") + """\
    RTTI_PROPERTY("Size", &nap::Caption::mSize, nap::rtti::EPropertyMetaData::Default)
RTTI_END_CLASS
"""

APP = {
    "Type": "nap::ProjectInfo", "mID": "ProjectInfo", "Title": "Night <Gallery>",
    "Version": "1.0.0", "Data": "data/hall.json", "PathMapping": "cache/path_mapping.json",
    "ServiceConfig": "", "RequiredModules": ["napgallery", "napapp"],
}
HALL = [
    {"Type": "nap::ConstantShader", "mID": "Flat"},
    entity("Poster", transform("PosterPose"),
           {"Type": "nap::PosterComponent", "mID": "Sheet", "Mesh": "Paper", "Color": "Glow",
            "MaterialInstance": {"Material": "Red"}}),
    {"Type": "nap::Material", "mID": "Red", "Shader": "Flat", "Uniforms": [
        {"Type": "nap::UniformStruct", "mID": "Block", "Name": "UBO", "Uniforms": [
            {"Type": "nap::UniformVec3", "mID": "Ink", "Name": "color",
             "Value": {"x": 1.0, "y": 0.0, "z": 0.0}},
            {"Type": "nap::UniformFloat", "mID": "Cover", "Name": "alpha", "Value": 1.0}]}]},
    {"Type": "nap::ParameterFloat", "mID": "Glow", "Name": "Glow", "Value": 0.5},
    {"Type": "nap::PlaneMesh", "mID": "Paper", "Size": {"x": 4.0, "y": 4.0}},
    {"Type": "nap::RenderWindow", "mID": "Window"},
    scene("Poster"),
]


def module(folder, requires, name):
    """A module whose source declares one resource, with one number."""
    return {
        f"{folder}/module.json": json.dumps(
            {"Type": "nap::ModuleInfo", "mID": "ModuleInfo", "RequiredModules": requires}),
        f"{folder}/src/own.h": f"namespace nap {{ class {name} : public Resource {{\n"
                               " RTTI_ENABLE(Resource) public: float mLevel = 2.0f; }; }\n",
        f"{folder}/src/own.cpp": f'RTTI_BEGIN_CLASS(nap::{name})\n RTTI_PROPERTY("Level", '
                                 f"&nap::{name}::mLevel, nap::rtti::EPropertyMetaData::Default)\n"
                                 "RTTI_END_CLASS\n",
    }


def gallery():
    """For each file's name, its text."""
    return {
        "gallery/app.json": json.dumps(APP, indent=4),
        "gallery/data/hall.json": json.dumps({"Objects": HALL}, indent=4),
        "gallery/data/annex.json": json.dumps({"Objects": [scene()]}, indent=4),
        "gallery/module/src/poster.h": POSTER_HEADER,
        "gallery/module/src/poster.cpp": POSTER_SOURCE,
        **module("gallery/module", ["naprender", "napparameter", "napdimmer"], "Guide"),
        **module("napdimmer", [], "Dimmer"),
        **module("napfog", [], "Fog"),
    }
