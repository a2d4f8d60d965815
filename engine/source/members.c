/* Describes the properties of a registration as members. */
#include "source/source-private.h"

/* NAP's EPropertyMetaData. */
enum {
  FLAG_REQUIRED = 1,
  FLAG_FILE_LINK = 2,
  FLAG_EMBEDDED = 4,
  FLAG_READ_ONLY = 8,
};

typedef struct {
  DioCppReader *reader;
  const DioRegistration *registration;
  const DioRegistered *entry;
  GPtrArray *used;
  const char *name;
  DioCppNamed field;
  guint flags;
  const char *file_type;
  const char *description;
} Property;

#define WARN(property, ...)                                                                        \
  dio_source_warn ((property)->reader->warnings, (property)->registration->file->entry->path,      \
                   (property)->entry->line, __VA_ARGS__)

static void set_text (DioValue *member, const char *key, const char *text) {
  if (text != NULL && *text != '\0')
    dio_value_set_text (member, key, text);
}

static void set_flag (DioValue *member, const char *key, gboolean is_set) {
  if (is_set)
    dio_value_set_member (member, key, dio_value_new_bool (TRUE));
}

static void read_property (Property *self) {
  static const char *const file_types[] = { "Any",           "Image",  "FragShader", "VertShader",
                                            "ComputeShader", "Python", "Mesh",       "Video",
                                            "ImageSequence", "Audio",  "Font",       NULL };
  const DioCppContext context = dio_registration_get_context (self->reader, self->registration);
  DioTokens arguments = self->entry->arguments, item = { 0 };
  dio_cpp_begin_question (self->reader);
  self->name =
      dio_registration_read_property (self->reader, self->registration, &arguments, &self->field);
  if (self->name == NULL)
    return;
  dio_cpp_begin_question (self->reader);
  dio_tokens_next_item (&arguments, &item);
  const DioConstant *flags = dio_cpp_evaluate (self->reader, context, item);
  if (flags != NULL && flags->has_number && flags->number >= 0 && flags->number <= G_MAXUINT8)
    self->flags = (guint) flags->number;
  else
    WARN (self, _ ("The flags of “%s” could not be worked out"), self->name);
  if (self->entry->is_file_link && dio_tokens_next_item (&arguments, &item)) {
    const DioConstant *type = dio_cpp_evaluate (self->reader, context, item);
    if (type != NULL && type->text != NULL && g_strv_contains (file_types, type->text))
      self->file_type = type->text;
  }
  self->flags |= self->entry->is_file_link ? FLAG_FILE_LINK : 0;
  if (dio_tokens_next_item (&arguments, &item))
    self->description = dio_cpp_evaluate_text (self->reader, context, item);
}

/* A class may register a field of one of NAP's. The catalog has no C++ names, but mSize is mostly
 * called "Size". */
static const DioValue *find_known_member (const Property *self) {
  const DioToken *field = self->field.last;
  DioCppType *type = field != NULL ? self->field.owner : NULL;
  for (guint i = 0; type != NULL && i < DIO_CPP_MAX_DEPTH; i++) {
    const DioValue *members =
        type->known != NULL ? dio_value_get_member (type->known->definition, "Members") : NULL;
    DIO_VALUE_FOREACH (member, members) {
      const char *const names[] = { dio_value_get_key (member), NULL };
      if (g_strcmp0 (names[0], self->name) == 0 ||
          dio_token_is_one_of (&(DioToken){ field->text + 1, .length = field->length - 1 }, names))
        return member;
    }
    type = dio_cpp_get_main_base (self->reader, type);
  }
  return NULL;
}

/* NAP follows pointers only to objects, and reads no object that is held by value. */
static gboolean can_be_data (DioCppReader *reader, DioCppShape shape) {
  if (shape.kind == NULL || shape.of == NULL || shape.kind->form == DIO_FORM_ENUM)
    return shape.kind != NULL;
  const DioCppLineage lineage = dio_cpp_get_lineage (reader, shape.of);
  if (shape.kind->form == DIO_FORM_STRUCT)
    return lineage < DIO_LINEAGE_OBJECT;
  if (lineage == DIO_LINEAGE_OBJECT || shape.of->registration != NULL)
    return lineage == DIO_LINEAGE_OBJECT || lineage == DIO_LINEAGE_UNSURE;
  /* It may be a class of an add-on that is not at hand. */
  const gboolean is_missing = shape.of->symbol == NULL || shape.of->symbol->kind == DIO_CPP_SCOPE;
  return (lineage == DIO_LINEAGE_UNSURE || is_missing) &&
         dio_cpp_get_shape (reader, shape.of).kind == NULL;
}

static void describe_shape (Property *self, DioCppShape shape, DioValue *member) {
  const DioCppForm form = shape.kind->form;
  const char *kind = shape.kind->name, *of = NULL;
  if (form == DIO_FORM_TEXT && (self->flags & FLAG_FILE_LINK) != 0) {
    kind = "file";
    of = self->file_type != NULL ? self->file_type : "Any";
  } else if (form == DIO_FORM_LINK) {
    kind = g_str_equal (kind, "resource") && (self->flags & FLAG_EMBEDDED) != 0 ? "embedded" : kind;
    const DioCppType *target = dio_cpp_skip_unregistered (self->reader, shape.of);
    if (target != NULL && !g_str_equal (target->name, "nap::rtti::Object"))
      of = dio_cpp_keep (self->reader, dio_cpp_get_data_name (target));
  } else if (shape.of != NULL) {
    of = dio_cpp_get_data_name (shape.of);
    dio_cpp_use (shape.of, self->used);
  }
  set_text (member, "Kind", kind);
  set_text (member, "Of", of);
  set_flag (member, "Array", shape.is_array);
}

static void describe_field (Property *self, DioValue *member) {
  const DioCppSymbol *field = self->field.value;
  const DioCppShape shape = dio_cpp_get_variable_shape (self->reader, &self->field);
  if (!can_be_data (self->reader, shape)) {
    DioTokens shown = { field->type.at,
                        field->type.at + MIN (field->type.end - field->type.at, 40) };
    g_autofree char *type =
        dio_tokens_get_size (shown) <= DIO_CPP_MAX_NAME ? dio_tokens_spell (shown) : g_strdup ("…");
    WARN (self, _ ("“%s” of %s takes any value: its type, %s, is not known as data"), self->name,
          self->registration->name, type);
    set_text (member, "Kind", "any");
    return;
  }
  describe_shape (self, shape, member);
  gboolean is_lost;
  DioValue *value = dio_cpp_get_default (self->reader, &self->field, shape, &is_lost);
  if (value != NULL)
    dio_value_set_member (member, "Default", value);
  if (is_lost)
    WARN (self, _ ("The default of “%s” in %s could not be worked out"), self->name,
          self->registration->name);
}

static DioValue *describe_property (Property *self) {
  const DioCppSymbol *field = self->field.value;
  DioValue *member = dio_value_new_struct ();
  dio_cpp_begin_question (self->reader);
  const DioValue *known = field == NULL ? find_known_member (self) : NULL;
  if (field != NULL) {
    describe_field (self, member);
  } else if (known != NULL) {
    static const char *const keys[] = { "Kind", "Of", "Choices", "Members", "Array", "Default" };
    for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
      if (dio_value_get_member (known, keys[i]) != NULL)
        dio_value_set_member (member, keys[i],
                              dio_value_copy (dio_value_get_member (known, keys[i])));
  } else {
    WARN (self, _ ("“%s” of %s takes any value: its declaration was not found"), self->name,
          self->registration->name);
    set_text (member, "Kind", "any");
  }
  set_flag (member, "Required", (self->flags & FLAG_REQUIRED) != 0);
  /* On an embedded member the flag only keeps Napkin from replacing the objects. */
  set_flag (member, "ReadOnly", (self->flags & (FLAG_READ_ONLY | FLAG_EMBEDDED)) == FLAG_READ_ONLY);
  g_autofree char *comment = NULL;
  if ((self->description == NULL || *self->description == '\0') && field != NULL && field->is_field)
    self->description = comment = dio_cpp_describe_member (field->file, field->declaration);
  set_text (member, "Description", self->description);
  return member;
}

static void add_properties (DioCppReader *reader, const DioRegistration *registration,
                            GPtrArray *used, DioValue *members) {
  for (const DioRegistered *entry = registration->entries; entry != NULL; entry = entry->next) {
    Property property = { reader, registration, entry, used };
    read_property (&property);
    if (property.name == NULL)
      WARN (&property, _ ("A property of %s is left out: its name could not be worked out"),
            registration->name);
    else if (dio_value_find_member (members, property.name) == NULL)
      dio_value_set_member (members, property.name, describe_property (&property));
  }
}

void dio_cpp_use (DioCppType *type, GPtrArray *used) {
  if (type->registration != NULL && !type->is_used)
    g_ptr_array_add (used, type);
  type->is_used = TRUE;
}

DioValue *dio_cpp_describe_members (DioCppReader *reader, const DioRegistration *registration,
                                    GPtrArray *used) {
  DioValue *members = dio_value_new_struct ();
  /* A definition has one base, so what further bases register becomes the class's own. */
  const DioCppSymbol *symbol = registration->type->symbol;
  const DioCppType *main_base = dio_cpp_get_main_base (reader, registration->type);
  for (DioCppType *const *base = dio_cpp_get_bases (reader, registration->type); *base != NULL;
       base++)
    if (*base != main_base && (*base)->registration != NULL && symbol != NULL && symbol->has_rtti)
      add_properties (reader, (*base)->registration, used, members);
  add_properties (reader, registration, used, members);
  return members;
}
