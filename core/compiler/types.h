/* Questions about C types, and their names in generated code. */
#pragma once

#include "unit.h"

#include <clang-c/Index.h>

/* libclang is shown `async` as a calling convention that no program uses. That makes it part of the
 * function's type, so it follows typedefs, fields and casts. */
#define ASYNC_ATTRIBUTE "__attribute__((preserve_most))"

/* Disposes of the string, and returns a copy that lasts as long as the unit. */
const char *unit_take_string (Unit *unit, CXString string);

bool type_is_void (CXType type);
bool type_is_pointer (CXType type);
bool type_is_array (CXType type);
bool type_is_record (CXType type);
bool type_is_function (CXType type);
bool type_is_vector (CXType type);
bool type_is_scalar (CXType type);
bool type_is_const (CXType type);
/* Whether it is const through a typedef or a typeof, so that no keyword can be struck out. */
bool type_is_const_by_name (CXType type);
bool type_is_integer (CXType type);
bool type_is_variably_modified (CXType type);
bool type_is_error_location (Unit *unit, CXType type);
bool types_are_equal (CXType a, CXType b);

/* The function type behind any pointers, or an invalid type. */
CXType type_get_function (CXType type);
/* Whether it is an async function, or leads to one through pointers. */
bool type_is_async (CXType type);
guint type_count_parameters (CXType function);

/* The runtime's AwKind. */
const char *type_get_kind_name (CXType type);
/* The spelling that the runtime compares. */
const char *type_get_canonical_name (Unit *unit, CXType type);

/* Text that can stand before a name to declare it, or NULL if the type has none that means the same
 * everywhere: it is anonymous, or it mentions one of local_names, a set that may be NULL and holds
 * tags as "struct name". */
const char *type_get_name (Unit *unit, CXType type, GHashTable *local_names);
/* The same for a value of the type: arrays and functions decay, and const is dropped. */
const char *type_get_value_name (Unit *unit, CXType type, GHashTable *local_names);

/* "char *" and "p" give "char *p". */
const char *declare (Unit *unit, const char *type_name, const char *name);
