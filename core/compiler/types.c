#include "types.h"

#include <string.h>

const char *
unit_take_string (Unit *unit, CXString string)
{
  const char *text = clang_getCString (string);
  const char *copy = g_string_chunk_insert_const (unit->strings, text != NULL ? text : "");

  clang_disposeString (string);
  return copy;
}

static enum CXTypeKind
get_kind (CXType type)
{
  return clang_getCanonicalType (type).kind;
}

bool
type_is_void (CXType type)
{
  return get_kind (type) == CXType_Void;
}

bool
type_is_pointer (CXType type)
{
  return get_kind (type) == CXType_Pointer;
}

bool
type_is_array (CXType type)
{
  enum CXTypeKind kind = get_kind (type);

  return kind == CXType_ConstantArray || kind == CXType_IncompleteArray ||
         kind == CXType_VariableArray;
}

bool
type_is_record (CXType type)
{
  return get_kind (type) == CXType_Record;
}

bool
type_is_function (CXType type)
{
  return get_kind (type) == CXType_FunctionProto || get_kind (type) == CXType_FunctionNoProto;
}

bool
type_is_vector (CXType type)
{
  return get_kind (type) == CXType_Vector || get_kind (type) == CXType_ExtVector;
}

bool
type_is_scalar (CXType type)
{
  enum CXTypeKind kind = get_kind (type);

  return (kind >= CXType_Bool && kind <= CXType_LongDouble) || kind == CXType_Enum ||
         kind == CXType_Pointer;
}

bool
type_is_const (CXType type)
{
  return clang_isConstQualifiedType (clang_getCanonicalType (type));
}

bool
type_is_const_by_name (CXType type)
{
  while (type.kind == CXType_Elaborated)
    type = clang_Type_getNamedType (type);
  if (type.kind == CXType_Typedef)
    return type_is_const (clang_getTypedefDeclUnderlyingType (clang_getTypeDeclaration (type)));
  return type.kind == CXType_Unexposed && type_is_const (type);
}

bool
type_is_integer (CXType type)
{
  enum CXTypeKind kind = get_kind (type);

  return (kind >= CXType_Bool && kind <= CXType_Int128) || kind == CXType_Enum;
}

/* What a pointer points to, or an array holds. Typedefs in it are kept where libclang can. */
static CXType
get_inner (CXType type)
{
  CXType (*step) (CXType) = type_is_array (type) ? clang_getArrayElementType : clang_getPointeeType;

  while (type.kind == CXType_Typedef && !clang_isConstQualifiedType (type))
    type = clang_getTypedefDeclUnderlyingType (clang_getTypeDeclaration (type));
  return step (type).kind != CXType_Invalid ? step (type) : step (clang_getCanonicalType (type));
}

bool
type_is_variably_modified (CXType type)
{
  for (; type_is_array (type) || type_is_pointer (type); type = get_inner (type))
    if (get_kind (type) == CXType_VariableArray)
      return true;
  return false;
}

bool
type_is_error_location (Unit *unit, CXType type)
{
  return strcmp (type_get_canonical_name (unit, type), "struct _GError **") == 0;
}

bool
types_are_equal (CXType a, CXType b)
{
  return clang_equalTypes (clang_getCanonicalType (a), clang_getCanonicalType (b));
}

CXType
type_get_function (CXType type)
{
  while (type_is_pointer (type) || type_is_array (type))
    type = get_inner (type);
  return type_is_function (type) ? type : (CXType){ .kind = CXType_Invalid };
}

bool
type_is_async (CXType type)
{
  CXType function = type_get_function (clang_getCanonicalType (type));

  return function.kind != CXType_Invalid &&
         clang_getFunctionTypeCallingConv (function) == CXCallingConv_PreserveMost;
}

guint
type_count_parameters (CXType function)
{
  return MAX (clang_getNumArgTypes (function), 0);
}

const char *
type_get_kind_name (CXType type)
{
  enum CXTypeKind kind = get_kind (type);

  if (kind == CXType_Enum)
    kind = get_kind (
        clang_getEnumDeclIntegerType (clang_getTypeDeclaration (clang_getCanonicalType (type))));

  if (kind >= CXType_Bool && kind <= CXType_ULongLong)
    return "AW_KIND_UNSIGNED";
  if (kind >= CXType_Char_S && kind <= CXType_LongLong)
    return "AW_KIND_SIGNED";
  if (kind >= CXType_Float && kind <= CXType_LongDouble)
    return "AW_KIND_FLOAT";
  return kind == CXType_Pointer ? "AW_KIND_POINTER" : "AW_KIND_OTHER";
}

static const char *
respell (Unit *unit, const char *spelling, const char *old, const char *new)
{
  GString *text;

  if (strstr (spelling, old) == NULL)
    return spelling;

  text = g_string_new (spelling);
  g_string_replace (text, old, new, 0);
  return unit_take (unit, g_string_free (text, FALSE));
}

static const char *
spell (Unit *unit, CXType type)
{
  return respell (unit, unit_take_string (unit, clang_getTypeSpelling (type)), " " ASYNC_ATTRIBUTE,
                  "");
}

const char *
type_get_canonical_name (Unit *unit, CXType type)
{
  const char *name = spell (unit, clang_getCanonicalType (type));
  const char *star = strrchr (name, '*');

  if (type_is_pointer (type))
    return strchr (star, ')') != NULL ? name
                                      : unit_printf (unit, "%.*s", (int) (star + 1 - name), name);

  while (g_str_has_prefix (name, "const ") || g_str_has_prefix (name, "volatile "))
    name = strchr (name, ' ') + 1;
  return name;
}

static bool
is_portable (const char *spelling, GHashTable *local_names)
{
  Lexer lexer = lexer_init (spelling, strlen (spelling));
  bool is_tag = false;

  for (Lexeme word; (word = lexer_next (&lexer)).kind != LEXEME_END;)
    {
      g_autofree char *name =
          g_strdup_printf ("%s%.*s", is_tag ? "struct " : "", (int) word.length, word.start);

      /* An anonymous type is spelled with its place, as in "struct (unnamed at a.c:1:1)". */
      if (lexeme_is_any (word, ": :: typeof typeof_unqual __auto_type __size_t "
                               "__signed_size_t __ptrdiff_t") ||
          (local_names != NULL && g_hash_table_contains (local_names, name)))
        return false;
      is_tag = lexeme_is_any (word, "struct union enum");
    }
  return true;
}

const char *
type_get_name (Unit *unit, CXType type, GHashTable *local_names)
{
  const char *spelling = spell (unit, type);

  if (!is_portable (spelling, local_names))
    spelling = spell (unit, clang_getCanonicalType (type));
  if (!is_portable (spelling, local_names) || type_is_variably_modified (type))
    return NULL;
  spelling =
      respell (unit, spelling, "struct __va_list_tag", "__typeof__ (**(__builtin_va_list *) 0)");
  return strpbrk (spelling, "([") != NULL ? unit_printf (unit, "__typeof__ (%s)", spelling)
                                          : spelling;
}

static const char *
drop_const (Unit *unit, CXType type, const char *name)
{
  bool has_star = strchr (name, '*') != NULL;

  if (!type_is_const_by_name (type) && g_str_has_suffix (name, "*const"))
    return unit_printf (unit, "%.*s", (int) (strlen (name) - strlen ("const")), name);
  if (!type_is_const_by_name (type) && !has_star && g_str_has_prefix (name, "const "))
    return name + strlen ("const ");
  return unit_printf (unit, "AW_VALUE_TYPE (%s)", name);
}

const char *
type_get_value_name (Unit *unit, CXType type, GHashTable *local_names)
{
  bool decays = type_is_array (type) || type_is_function (type);
  const char *name = type_get_name (unit, type, local_names);

  /* Behind a typedef, the element may have no name, and libclang loses its const. */
  if (type_is_array (type) &&
      (clang_getArrayElementType (type).kind != CXType_Invalid || name == NULL))
    name = type_get_name (unit, get_inner (type), local_names);
  else if (type_is_array (type))
    return unit_printf (unit, "AW_VALUE_TYPE (%s)", name);

  if (name == NULL)
    return NULL;
  if (decays)
    return declare (unit, name, "*");
  if (type_is_void (type))
    return "void";
  return type_is_const (type) ? drop_const (unit, type, name) : name;
}

const char *
declare (Unit *unit, const char *type_name, const char *name)
{
  return unit_printf (unit, g_str_has_suffix (type_name, "*") ? "%s%s" : "%s %s", type_name, name);
}
