/* Follows a class's bases, to learn whether it is an object and what data calls its base. */
#include "source/source-private.h"

gboolean dio_cpp_is_runtime_name (const char *name) {
  static const char *const endings[] = {
    "Instance", "InstanceBase", "Service", "Node",         "Process",       "Pin",
    "PinBase",  "Event",        "App",     "EventHandler", "ObjectCreator", "InputRouter"
  };
  const DioToken bare = { name, .length = (guint) strcspn (name, "<") };
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (dio_token_ends_with (&bare, endings[i]))
      return TRUE;
  return g_str_has_prefix (name, "std::") || g_str_has_prefix (name, "nap::Signal<");
}

static gboolean is_declared (const DioCppType *type) {
  return type->symbol != NULL && type->symbol->kind != DIO_CPP_SCOPE;
}

static DioCppLineage find_lineage (DioCppReader *reader, DioCppType *type) {
  if (g_str_equal (type->name, "nap::ComponentInstance") ||
      g_str_equal (type->name, "nap::EntityInstance"))
    return DIO_LINEAGE_PLAIN;
  if (type->known != NULL && (type->known->definition == NULL || !is_declared (type)))
    return type->known->section == DIO_CPP_KNOWN_CLASS ? DIO_LINEAGE_OBJECT : DIO_LINEAGE_PLAIN;
  if (!is_declared (type))
    return dio_cpp_is_runtime_name (type->name) ? DIO_LINEAGE_PLAIN : DIO_LINEAGE_UNSURE;
  DioCppLineage lineage = DIO_LINEAGE_PLAIN;
  for (DioCppType *const *base = dio_cpp_get_bases (reader, type); *base != NULL; base++) {
    const DioCppLineage inherited = dio_cpp_get_lineage (reader, *base);
    lineage = MAX (lineage, inherited);
  }
  return reader->fuel > 0 ? lineage : DIO_LINEAGE_BROKEN;
}

DioCppLineage dio_cpp_get_lineage (DioCppReader *reader, DioCppType *type) {
  if (type->lineage != DIO_LINEAGE_NOT_ASKED)
    return type->lineage;
  /* It stays so if its bases lead back here. */
  type->lineage = DIO_LINEAGE_BROKEN;
  if (dio_cpp_enter (reader)) {
    type->lineage = find_lineage (reader, type);
    dio_cpp_leave (reader);
  }
  return type->lineage;
}

DioCppType *dio_cpp_get_main_base (DioCppReader *reader, DioCppType *type) {
  const DioCppLineage lineage = dio_cpp_get_lineage (reader, type);
  if (lineage == DIO_LINEAGE_BROKEN)
    return NULL;
  for (DioCppType *const *base = dio_cpp_get_bases (reader, type); *base != NULL; base++)
    if (dio_cpp_get_lineage (reader, *base) == lineage)
      return *base;
  return NULL;
}

DioCppType *dio_cpp_skip_unregistered (DioCppReader *reader, DioCppType *type) {
  while (type != NULL && type->registration == NULL && type->known == NULL && is_declared (type))
    type = --reader->fuel > 0 ? dio_cpp_get_main_base (reader, type) : NULL;
  return type;
}

const char *dio_cpp_get_data_name (const DioCppType *type) {
  return type->registration != NULL ? type->registration->name
         : type->known != NULL      ? type->known->name
                                    : type->name;
}
