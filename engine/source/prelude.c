/* The parts of C++, GLM and NAP that projects build on and the catalog cannot describe: templates,
 * their aliases, constants and macros. A project's own declaration of a name comes first. */
#include "source/source-private.h"

#define CPP(...) #__VA_ARGS__ "\n"
#define PROPERTY(name) " RTTI_PROPERTY(\"" name "\", &Type::m" name ", 0) "

/* clang-format off */
const char *const dio_cpp_prelude[] = {
  CPP (
    class bool; class float; class double; class char; class int; class int8_t; class int16_t;
    class int64_t; class uint8_t; class uint16_t; class uint32_t; class uint64_t;
    using int32_t = int; using size_t = uint64_t; using uint = uint32_t;
    const double M_PI = 3.14159265358979323846, M_PI_2 = M_PI / 2, M_PI_4 = M_PI / 4;
    const double M_E = 2.71828182845904523536, M_SQRT2 = 1.41421356237309504880;
    const double FLT_MAX = 3.40282346638528859812e38, FLT_EPSILON = 1.1920928955078125e-7;
    const int INT_MAX = 2147483647, INT_MIN = -INT_MAX - 1;
    const uint UINT_MAX = 4294967295, UINT32_MAX = UINT_MAX;
    namespace std {
      class string; class vector; class array; class unique_ptr; class numeric_limits;
      using ::int8_t; using ::int16_t; using ::int32_t; using ::int64_t; using ::size_t;
      using ::uint8_t; using ::uint16_t; using ::uint32_t; using ::uint64_t;
      using string_view = string;
    }
    namespace glm {
      class vec2; class vec3; class vec4; class ivec2; class ivec3; class ivec4; class uvec4;
      class quat; class mat2; class mat3; class mat4;
      using mat2x2 = mat2; using mat3x3 = mat3; using mat4x4 = mat4; using ::uint;
      using fvec2 = vec2; using fvec3 = vec3; using fvec4 = vec4;
    }),
  CPP (
    namespace nap {
      using int8 = int8_t; using int16 = int16_t; using int32 = int; using int64 = int64_t;
      using uint8 = uint8_t; using uint16 = uint16_t; using uint32 = uint32_t;
      using uint64 = uint64_t; using ::uint;
      namespace rtti {
        class ObjectPtr;
        enum class EPropertyMetaData { Default, Required, FileLink, Embedded = 4, ReadOnly = 8 };
      }
      template <class T> using ResourcePtr = rtti::ObjectPtr<T>;
      class ComponentPtr; class EntityPtr; class RGBColor; class RGBAColor;
      using RGBColor8 = RGBColor<uint8>; using RGBAColor8 = RGBAColor<uint8>;
      using RGBColor16 = RGBColor<uint16>; using RGBAColor16 = RGBAColor<uint16>;
      using RGBColorFloat = RGBColor<float>; using RGBAColorFloat = RGBAColor<float>;
      namespace math {
        const double PI = M_PI, PIX2 = 2 * M_PI, PI_2 = M_PI_2, PI_4 = M_PI_4, E = M_E;
        const glm::vec3 X_AXIS = { 1, 0, 0 }, Y_AXIS = { 0, 1, 0 }, Z_AXIS = { 0, 0, 1 };
      }
      namespace audio {
        using SampleValue = float; using ControllerValue = float; using TimeValue = float;
        using DiscreteTimeValue = uint64;
      }
      namespace group { const char *members = "Members", *children = "Children"; }
      template <class T> class Group : IGroup {
        std::vector<ResourcePtr<T>> mMembers;
        std::vector<ResourcePtr<Group<T>>> mChildren;
      };
      using ResourceGroup = Group<Resource>; using ParameterGroup = Group<Parameter>;
    }),
  CPP (
    namespace nap {
      class Parameter;
      template <class T> class ParameterSimple : Parameter { T mValue; };
      template <class T> class ParameterEnum : ParameterEnumBase { T mValue; };
      template <class T> class ParameterNumeric : Parameter { T mValue, mMinimum, mMaximum = 1; };
      template <class T> class ParameterVec : Parameter {
        T mValue; bool mClamp; typename T::value_type mMinimum, mMaximum = 1;
      };
      using ParameterFloat = ParameterNumeric<float>; using ParameterInt = ParameterNumeric<int>;
      using ParameterUInt = ParameterNumeric<uint>; using ParameterByte = ParameterNumeric<uint8>;
      using ParameterLong = ParameterNumeric<int64>; using ParameterBool = ParameterSimple<bool>;
      using ParameterDouble = ParameterNumeric<double>;
      using ParameterString = ParameterSimple<std::string>;
      using ParameterQuat = ParameterSimple<glm::quat>;
      using ParameterRGBColor8 = ParameterSimple<RGBColor8>;
      using ParameterRGBAColor8 = ParameterSimple<RGBAColor8>;
      using ParameterRGBColorFloat = ParameterSimple<RGBColorFloat>;
      using ParameterRGBAColorFloat = ParameterSimple<RGBAColorFloat>;
      using ParameterVec2 = ParameterVec<glm::vec2>; using ParameterIVec2 = ParameterVec<glm::ivec2>;
      using ParameterVec3 = ParameterVec<glm::vec3>; using ParameterIVec3 = ParameterVec<glm::ivec3>;
      using ParameterVec4 = ParameterVec<glm::vec4>; using ParameterIVec4 = ParameterVec<glm::ivec4>;
      namespace math {
        template <class T, class V> class FCurve : Resource {};
        using FloatFCurve = FCurve<float, float>;
      }
    }),
  "#define DEFINE_GROUP(Type, ...) RTTI_BEGIN_CLASS(Type)"
  "  RTTI_PROPERTY(\"Members\", &Type::mMembers, 4) RTTI_PROPERTY(\"Children\", &Type::mChildren, 4)"
  "  RTTI_END_CLASS\n"
  "#define DEFINE_SIMPLE_PARAMETER(Type) RTTI_BEGIN_CLASS(Type)" PROPERTY ("Value") "RTTI_END_CLASS\n"
  "#define DEFINE_ENUM_PARAMETER(Type) DEFINE_SIMPLE_PARAMETER(Type)\n"
  "#define DEFINE_NUMERIC_PARAMETER(Type) RTTI_BEGIN_CLASS(Type)"
  PROPERTY ("Value") PROPERTY ("Minimum") PROPERTY ("Maximum") "RTTI_END_CLASS\n",
  NULL,
};
/* clang-format on */
