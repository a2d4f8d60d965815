/* What is learned from source that would compile. */
#include "project.h"

#define LAMP "Classes/nap::Lamp/"

/* clang-format off */
static const char surroundings[] = CPP (
  namespace nap {
    enum class EShape : int { Round = 2, Square, Star = 1 << 3 };
    enum Plain { First, Second, Count };
    struct Range { float mLow = 0, mHigh = 1; };
    struct Step {
      Step () = default;
      Step (float length, int count = 3) : mCount (count), mLength (length * 2) {}
      int mCount = 1; float mLength;
    };
    class Bulb : public Resource { RTTI_ENABLE (Resource) };
    class Hidden : public Bulb { RTTI_ENABLE (Bulb) };
    namespace limits { constexpr float most = 8; const glm::vec3 up (0, 1, 0); extern const int late; }
    using Ranges = std::vector<Range>;
    typedef unsigned short Channel;
    template <typename T, int N = 2> using Pair = std::array<T, N>;
    constexpr EShape usual = EShape::Square;
  });

static const char registrations[] = CPP (
  RTTI_BEGIN_ENUM (nap::EShape)
    RTTI_ENUM_VALUE (nap::EShape::Round, "Circle"), RTTI_ENUM_VALUE (nap::EShape::Square, "Box"),
    RTTI_ENUM_VALUE (nap::EShape::Star, "Star")
  RTTI_END_ENUM
  RTTI_BEGIN_STRUCT (nap::Range)
    RTTI_PROPERTY ("High", &nap::Range::mHigh, nap::rtti::EPropertyMetaData::Default)
    RTTI_PROPERTY ("Low", &nap::Range::mLow, nap::rtti::EPropertyMetaData::Default)
  RTTI_END_CLASS
  RTTI_BEGIN_STRUCT (nap::Step)
    RTTI_PROPERTY ("Count", &nap::Step::mCount, nap::rtti::EPropertyMetaData::Default)
    RTTI_PROPERTY ("Length", &nap::Step::mLength, nap::rtti::EPropertyMetaData::Default)
  RTTI_END_STRUCT
  RTTI_DEFINE_CLASS (nap::Bulb)
  const int nap::limits::late = 7;);
/* clang-format on */

static void learn_member (const char *declaration, const char *flags) {
  g_autofree char *header = g_strdup_printf (
      "%s#define TWICE(x) ((x) * 2)\nnamespace nap { class NAPAPI Lamp : public audio::Source {\n"
      "RTTI_ENABLE (Source) DECLARE_COMPONENT (Lamp, LampInstance)\npublic:\n%s\n}; }",
      surroundings, declaration);
  g_autofree char *source = g_strdup_printf (
      "%susing Flag = nap::rtti::EPropertyMetaData;\nRTTI_BEGIN_CLASS (nap::Lamp)\n"
      "RTTI_PROPERTY%s (\"X\", &nap::Lamp::mX, %s)\nRTTI_END_CLASS",
      registrations, strstr (flags, "FileType") != NULL ? "_FILELINK" : "", flags);
  learn_from (header, source);
}

static void test_kinds (void) {
  static const char *const cases[][2] = {
    { "bool mX;", "{'Kind': 'bool'}" },
    { "unsigned mX;", "{'Kind': 'uint32'}" },
    { "long long mX;", "{'Kind': 'int64'}" },
    { "nap::uint8 mX;", "{'Kind': 'uint8'}" },
    { "std::int16_t mX;", "{'Kind': 'int16'}" },
    { "Channel mX;", "{'Kind': 'uint16'}" },
    { "Mask mX;", "{'Kind': 'uint64'}" },
    { "double mW, mX, mY;", "{'Kind': 'double'}" },
    { "::glm::mat4 mX;", "{'Kind': 'mat4'}" },
    { "RGBAColor8 mX;", "{'Kind': 'rgba8'}" },
    { "EMode mX;", "{'Kind': 'enum', 'Of': 'nap::audio::Source::EMode'}" },
    { "Ranges mX;", "{'Kind': 'struct', 'Of': 'nap::Range', 'Array': true}" },
    { "Pair<int> mX;", "{'Kind': 'integer', 'Array': true, 'Default': [0, 0]}" },
    { "float mX[Count] = { 3 };", "{'Kind': 'float', 'Array': true, 'Default': [3, 0]}" },
    { "ResourcePtr<Hidden> mX = nullptr;", "{'Kind': 'resource', 'Of': 'nap::Bulb'}" },
    { "rtti::ObjectPtr<Object> mX;", "{'Kind': 'resource'}" },
    { "ResourcePtr<Slider> mX;", "{'Kind': 'resource', 'Of': 'nap::ParameterFloat'}" },
    { "ResourcePtr<ParameterNumeric<float>> mX;",
      "{'Kind': 'resource', 'Of': 'nap::ParameterFloat'}" },
    { "ResourcePtr<gui::Menu> mX;", "{'Kind': 'resource', 'Of': 'nap::gui::Menu'}" },
    { "std::vector<ComponentPtr<Lamp>> mX;",
      "{'Kind': 'component', 'Of': 'nap::Lamp', 'Array': true}" },
    { "EntityPtr mX;", "{'Kind': 'entity'}" },
    { "bool operator< (int) const { return 1; } Slot<int> mS = { [] (int) {} }; int mX;",
      "{'Kind': 'integer'}" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    learn_member (cases[i][0], "Flag::Default");
    assert_learned (LAMP "Members/X", cases[i][1]);
    g_assert_cmpstr (get_warnings (), ==, "");
  }
  assert_learned (LAMP "Base", "'nap::audio::Source'");
  assert_learned (LAMP "Module", "'napdemo'");
}

static void test_flags (void) {
  learn_member ("ResourcePtr<Bulb> mX;", "Flag::Required | Flag::Embedded");
  assert_learned (LAMP "Members/X", "{'Kind': 'embedded', 'Of': 'nap::Bulb', 'Required': true}");
  learn_member ("std::string mX;", "Flag::FileLink | Flag::ReadOnly");
  assert_learned (LAMP "Members/X", "{'Kind': 'file', 'Of': 'Any', 'ReadOnly': true}");
  learn_member ("std::string mX;",
                "Flag::Default, nap::rtti::EPropertyFileType::Image, \"A \" \"map\"");
  assert_learned (LAMP "Members/X", "{'Kind': 'file', 'Of': 'Image', 'Description': 'A map'}");
}

static void test_defaults (void) {
  static const char *const cases[][2] = {
    { "bool mX { true };", "true" },
    { "float mX = -.1f;", "-0.1" },
    { "float mX = 1 / 2 + 1.0f / 4;", "0.25" },
    { "float mX = TWICE (limits::most - 1);", "14" },
    { "float mX = (float) 3 / static_cast<float> (2);", "1.5" },
    { "float mX = glm::radians (180.0f) / math::PI;", "1" },
    { "int mX = 1'000 + 0x10 + 010 + 0b1 + limits::late;", "1032" },
    { "int mX = std::numeric_limits<int>::max ();", "2147483647" },
    { "uint64 mX = -1;", "18446744073709551615" },
    { "char mX = 'a';", "'a'" },
    { "static constexpr int some () { return 5; } int mX = some ();", "5" },
    { "std::string mX = \"a\\t\\u00e9\" R\"x(/*\\)x\";", "'a\\té/*\\\\'" },
    { "glm::vec3 mX = glm::vec3 (2);", "{'x': 2, 'y': 2, 'z': 2}" },
    { "glm::vec4 mX { limits::up * 3.f, 1 };", "{'x': 0, 'y': 3, 'z': 0, 'w': 1}" },
    { "glm::quat mX = { 1, 2, 3, 4 };", "{'x': 2, 'y': 3, 'z': 4, 'w': 1}" },
    { "RGBColor8 mX = { 255, 0x80, 0 };", "{'Values': [255, 128, 0]}" },
    { "RGBAColorFloat mX = RGBColor8 (255, 0, 51);", "{'Values': [1, 0, 0.2, 1]}" },
    { "EShape mX = usual;", "'Box'" },
    { "EShape mX = static_cast<EShape> (8);", "'Star'" },
    { "EBlur mX = EBlur::X9;", "'9x9'" },
    { "EMode mX = EMode::Wide;", "'Wide'" },
    { "std::vector<int> mX = { 4, 1 };", "[4, 1]" },
    { "std::vector<int> mX = std::vector<int> (3, 1);", "[1, 1, 1]" },
    { "std::vector<glm::vec2> mX = { { 1, 2 } };", "[{'x': 1, 'y': 2}]" },
    { "Ranges mX = { { 2, 3 }, { .mHigh = 5 } };", "[{'Low': 2, 'High': 3}, {'High': 5}]" },
    { "Step mX = { 4 };", "{'Count': 3, 'Length': 8}" },
    { "math::Rect mX = { 1, 1, 2, 3 };", "{'Min': {'x': 1, 'y': 1}, 'Max': {'x': 3, 'y': 4}}" },
    { "Lamp (int x) : mX (x) {} Lamp () : Source (), mY { 1 }, mX { 6 } {} int mY, mX = 2;", "6" },
    { "Lamp (Core &core) : Lamp (9, 1) {} Lamp (int x, int) : mX (x) {} int mX;", "9" },
    { "Lamp (); int mX = 2; }; Lamp::Lamp () : mX (3) { if (1) {} } struct Rest {", "3" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    learn_member (cases[i][0], "Flag::Default");
    assert_learned (LAMP "Members/X/Default", cases[i][1]);
  }
}

static void test_what_cannot_be_learned (void) {
  learn_member ("std::map<int, int> mX;", "Flag::Required");
  assert_learned (LAMP "Members/X", "{'Kind': 'any', 'Required': true}");
  g_assert_cmpstr (get_warnings (), ==,
                   "demo.cpp:4: “X” of nap::Lamp takes any value: its type, std::map<int, int>, is "
                   "not known as data\n");
  learn_member ("int mY;", "Flag::Default");
  g_assert_cmpstr (get_warnings (), ==,
                   "demo.cpp:4: “X” of nap::Lamp takes any value: its declaration was not found\n");
  learn_member ("int mX = rand ();", "Flag::Default");
  assert_learned (LAMP "Members/X", "{'Kind': 'integer'}");
  g_assert_cmpstr (get_warnings (), ==,
                   "demo.cpp:4: The default of “X” in nap::Lamp could not be worked out\n");
}

static void test_only_what_members_use (void) {
  learn_member ("EShape mX;", "Flag::Default");
  assert_learned ("Enums", "{'nap::EShape': {'Circle': 'Round', 'Box': 'Square', 'Star': 'Star'}}");
  assert_names ("Structs", "");
  learn_member ("Range mX;", "Flag::Default");
  assert_names ("Enums", "");
  assert_names ("Structs/nap::Range/Members", "High Low");
  assert_learned ("Structs/nap::Range/Members/High", "{'Kind': 'float', 'Default': 1}");
}

static void test_comments (void) {
  static const char *const cases[][2] = {
    { "int mX; ///< Property: 'Wrong' how  bright\n///< it is", "'how bright it is'" },
    { "int mX; /**< In lux */", "'In lux'" },
    { "/**\n * How bright\n * it is\n * @see mY\n */\nint mX;", "'How bright it is'" },
    { "// How\n// bright\nint mX;", "'How bright'" },
    { "int mW; // Not this\nint mX;\n// Nor this\nint mY;", NULL },
    { "// int mOld = 1;\nint mX;", NULL },
    { "// A heading\n\nint mX;", NULL },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    learn_member (cases[i][0], "Flag::Default");
    assert_learned (LAMP "Members/X/Description", cases[i][1]);
  }
  learn_from (
      "namespace nap {\n/** Shines, e.g. At night. More. */\nclass Lamp : public Resource {}; }",
      "\n\nRTTI_DEFINE_CLASS (nap::Lamp)");
  assert_learned (LAMP "Description", "'Shines, e.g. At night.'");
  g_autofree char *place = g_strdup_printf ("'%s/demo.cpp:3'", test_get_folder ());
  assert_learned (LAMP "Source", place);
}

/* clang-format off */
static void test_classes (void) {
  learn_from (CPP (
    namespace nap {
      class Shape : public Resource { virtual void draw () = 0; };
      class Between : public Shape { RTTI_ENABLE (Shape) public: int mSides = 3; };
      struct Named { std::string mName; };
      class Star final : public Named, public Between { RTTI_ENABLE (Named, Between) };
      class Port : public Device { Port (PortService &service); };
      class Settings : public ServiceConfiguration {};
      class Loud : public audio::Source {};
      class Panel : public gui::Window { RTTI_ENABLE (Window) };
      class StarInstance : public ComponentInstance {};
      class PortService : public Service {};
      class Mixer : public audio::Node { InputPin input; };
    }), CPP (
    RTTI_DEFINE_BASE (nap::Shape)
    RTTI_BEGIN_STRUCT (nap::Named) RTTI_PROPERTY ("Name", &nap::Named::mName, 0) RTTI_END_STRUCT
    RTTI_DEFINE_BASE (nap::Star)
    RTTI_BEGIN_CLASS (nap::Star) RTTI_PROPERTY ("Sides", &nap::Star::mSides, 0); RTTI_END_CLASS
    RTTI_BEGIN_CLASS_NO_DEFAULT_CONSTRUCTOR (nap::Port, "A socket") RTTI_END_CLASS
    RTTI_DEFINE_CLASS (nap::Settings)
    RTTI_BEGIN_CLASS (nap::Loud) RTTI_PROPERTY ("Volume", &nap::Loud::mGain, 0) RTTI_END_CLASS
    RTTI_DEFINE_CLASS (nap::Panel)
    RTTI_BEGIN_CLASS_NO_DEFAULT_CONSTRUCTOR (nap::StarInstance)
      RTTI_CONSTRUCTOR (nap::EntityInstance &, nap::Component &)
    RTTI_END_CLASS
    RTTI_DEFINE_CLASS (nap::PortService)
    RTTI_BEGIN_CLASS (nap::Mixer) RTTI_PROPERTY ("input", &nap::Mixer::input, 4) RTTI_END_CLASS));
  g_assert_cmpstr (get_warnings (), ==, "");
  assert_names ("Classes", "nap::Shape nap::Star nap::Port nap::Settings nap::Loud nap::Panel");
  assert_learned ("Classes/nap::Shape/Abstract", "true");
  assert_learned ("Classes/nap::Star/Abstract", NULL);
  assert_learned ("Classes/nap::Port/Abstract", NULL);
  assert_learned ("Classes/nap::Port/Description", "'A socket'");
  assert_learned ("Classes/nap::Star/Base", "'nap::Shape'");
  assert_learned ("Classes/nap::Star/Members",
                  "{'Name': {'Kind': 'text'}, 'Sides': {'Kind': 'integer', 'Default': 3}}");
  assert_learned ("Classes/nap::Loud/Members/Volume", "{'Kind': 'float', 'Default': 0.5}");
  assert_learned ("Classes/nap::Panel/Base", "'nap::gui::Window'");
}

static void test_scopes (void) {
  write_source ("other.cpp", CPP (
    static const char *key = "Other";
    namespace show { struct Far : nap::Resource { int mA; }; }
    RTTI_BEGIN_CLASS (show::Far) RTTI_PROPERTY (key, &show::Far::mA, 0) RTTI_END_CLASS), -1);
  learn_from (CPP (
    namespace show { using Level = float; }
    namespace show::inner {
      using namespace nap;
      struct Outer { using Level = int; struct Item; };
      struct Outer::Item : Resource { Level mA; show::Level mB; static const char *name () { return "B"; } };
    }), CPP (
    namespace { const char *key = "A"; }
    using namespace show;
    namespace in = inner;
    RTTI_BEGIN_CLASS (in::Outer::Item)
      RTTI_PROPERTY (key, &inner::Outer::Item::mA, 0)
      RTTI_PROPERTY (in::Outer::Item::name (), &in::Outer::Item::mB, 0)
    RTTI_END_CLASS));
  assert_learned ("Classes/in::Outer::Item/Members", "{'A': {'Kind': 'integer'}, 'B': {'Kind': 'float'}}");
  assert_learned ("Classes/in::Outer::Item/Base", "'nap::Resource'");
  assert_names ("Classes/show::Far/Members", "Other");
}

static void test_enum_of_nap (void) {
  learn_from (CPP (namespace nap::gui { struct Action : Resource { EKey mKey = EKey::Up; }; }), CPP (
    RTTI_BEGIN_CLASS (nap::gui::Action) RTTI_PROPERTY ("Key", &nap::gui::Action::mKey, 0) RTTI_END_CLASS
    RTTI_BEGIN_ENUM (nap::EKey) RTTI_ENUM_VALUE (nap::EKey::Up, "Arrow up") RTTI_END_ENUM));
  assert_learned ("Classes/nap::gui::Action/Members/Key",
                  "{'Kind': 'enum', 'Of': 'nap::EKey', 'Default': 'Arrow up'}");
}

static void test_templates_and_macros (void) {
  learn_from (CPP (
    namespace nap {
      template <typename T> class Knob : public Resource {
        RTTI_ENABLE (Resource)
        T mValue = T (1); ResourcePtr<Knob> mNext;
      };
      using KnobFloat = Knob<float>; using KnobVec2 = Knob<glm::vec2>;
      class Fine : public Knob<float> { RTTI_ENABLE (Knob<float>) };
      using Knobs = Group<Fine>;
    })
    "#define FIELD(Type, Name) RTTI_PROPERTY(#Name, &Type::m##Name, 0)\n"
    "#define KNOB_1(Type) KNOB_2(Type, \"Plain\")\n"
    "#define KNOB_2(Type, Text) RTTI_BEGIN_CLASS(Type, Text) \\\n"
    "  FIELD(Type, Value) FIELD(Type, Next) RTTI_END_CLASS\n"
    "#define PICK(a, b, NAME, ...) NAME\n"
    "#define KNOB(...) PICK(__VA_ARGS__, KNOB_2, KNOB_1)(__VA_ARGS__)\n",
    "KNOB(nap::KnobFloat)\nKNOB(nap::KnobVec2, \"Flat\")\nKNOB(nap::Knob<unsigned  int>)\n"
    "RTTI_DEFINE_CLASS(nap::Fine)\nDEFINE_GROUP(nap::Knobs, nap::Fine)");
  g_assert_cmpstr (get_warnings (), ==, "");
  assert_names ("Classes", "nap::KnobFloat nap::KnobVec2 nap::Knob<unsigned int> nap::Fine nap::Knobs");
  assert_learned ("Classes/nap::KnobVec2/Members",
                  "{'Value': {'Kind': 'vec2', 'Default': {'x': 1, 'y': 1}},"
                  " 'Next': {'Kind': 'resource', 'Of': 'nap::KnobVec2'}}");
  assert_learned ("Classes/nap::KnobVec2/Description", "'Flat'");
  assert_learned ("Classes/nap::Fine/Base", "'nap::KnobFloat'");
  assert_learned ("Classes/nap::Knobs/Base", "'nap::IGroup'");
  assert_learned ("Classes/nap::Knobs/Members",
                  "{'Members': {'Kind': 'embedded', 'Of': 'nap::Fine', 'Array': true},"
                  " 'Children': {'Kind': 'embedded', 'Of': 'nap::Knobs', 'Array': true}}");
}

static void test_dead_text (void) {
#define P(name) "RTTI_PROPERTY(\"" name "\", &nap::Lamp::mX, 0)\n"
  learn_from ("namespace nap { struct Lamp : Resource {\n"
              "void f () { const char *a = \"}\", b = '}'; auto c = R\"(\"})\"; /* } */\n"
              "#ifdef ELSEWHERE\nif (a) {\n#else\nif (b) {\n#endif\n} }\nint mX; }; }",
              "#define OFF 0\nauto text = R\"(RTTI_DEFINE_CLASS(nap::Quoted))\";\n"
              "RTTI_BEGIN_CLASS(nap::Lamp)\n// " P ("No") "/*" P ("No") "*/\n// \\\n" P ("No")
              "#if 0\nit's\n#if 1\n" P ("No") "#endif\n#elif OFF\n" P ("No") "#else\n" P ("A") "#endif\n"
              "#ifdef OPTION\n" P ("B") "#endif\n"
              "#if defined(OPTION) || OFF\n" P ("No") "#else\n" P ("C") "#endif\n"
              "#ifndef OPTION\n" P ("D") "#else\n" P ("No") "#endif\nRTTI_END_CLASS");
  g_assert_cmpstr (get_warnings (), ==, "");
  assert_names (LAMP "Members", "A B C D");
}
/* clang-format on */

static guint64 get_stamp (void) {
  g_autoptr (DioSourceFiles) files =
      dio_source_files_new (&(DioSourceFolder){ test_get_folder (), "napdemo" }, 1);
  return dio_source_files_get_stamp (files);
}

static void test_stamp (void) {
  write_source ("deep/a.h", "int a;", -1);
  const guint64 first = get_stamp ();
  write_source ("notes.txt", "Not C++", -1);
  g_assert_cmpuint (get_stamp (), ==, first);
  write_source ("deep/a.h", "int ab;", -1);
  const guint64 second = get_stamp ();
  g_assert_cmpuint (second, !=, first);
  write_source ("b.cpp", "", -1);
  g_assert_cmpuint (get_stamp (), !=, second);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/learning/kinds", test_kinds);
  g_test_add_func ("/learning/flags", test_flags);
  g_test_add_func ("/learning/defaults", test_defaults);
  g_test_add_func ("/learning/what-cannot-be-learned", test_what_cannot_be_learned);
  g_test_add_func ("/learning/only-what-members-use", test_only_what_members_use);
  g_test_add_func ("/learning/comments", test_comments);
  g_test_add_func ("/learning/classes", test_classes);
  g_test_add_func ("/learning/scopes", test_scopes);
  g_test_add_func ("/learning/templates-and-macros", test_templates_and_macros);
  g_test_add_func ("/learning/enum-of-nap", test_enum_of_nap);
  g_test_add_func ("/learning/dead-text", test_dead_text);
  g_test_add_func ("/learning/stamp", test_stamp);
  return g_test_run ();
}
