#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define AW_API __attribute__ ((visibility ("default")))

typedef struct AwContext AwContext;
typedef struct AwContinuation AwContinuation;
typedef struct AwPromise AwPromise;
typedef struct AwTask AwTask;

/**
 * AwFunc:
 * @data: what was given with the function
 *
 * A plain callback.
 */
typedef void (*AwFunc) (gpointer data);

/**
 * AW_FOREVER:
 *
 * A timeout that never expires.
 */
#define AW_FOREVER G_MAXUINT

/**
 * AW_UNLIMITED:
 *
 * A capacity or a limit that is never reached.
 */
#define AW_UNLIMITED G_MAXSIZE

/**
 * AW_BORROWED:
 *
 * Stands in for a free function, to say that a task does not own its pointer result.
 */
#define AW_BORROWED ((GDestroyNotify) NULL)

/* The rest of this file serves the macros that take a type. Programs do not name it. */

typedef enum
{
  AW_KIND_VOID,
  AW_KIND_SIGNED,
  AW_KIND_UNSIGNED,
  AW_KIND_FLOAT,
  AW_KIND_POINTER,
  AW_KIND_OTHER,
} AwKind;

typedef struct
{
  const char *name;
  guint size;
  guint8 kind;
  /* Only awaitc sees through typedefs, so only names that it wrote can be compared. */
  guint8 canonical;
} AwType;

typedef struct
{
  const char *name;
  const char *file;
  guint line;
} AwPlace;

/* Where a task comes from, and the type of its result. Always static. */
typedef struct
{
  gpointer reserved;
  AwPlace place;
  AwType type;
} AwOrigin;

#define AW_IS_VOID(T) __builtin_types_compatible_p (T, void)

/* T, or char in place of void, so that a variable can be declared. */
#define AW_STORABLE(T)                                                                             \
  __typeof__ (*__builtin_choose_expr(AW_IS_VOID (T), (char *) 0, (__typeof__ (T) *) 0))

#define AW_IS_POINTER(T) (__builtin_classify_type (*(AW_STORABLE (T) *) 0) == 5)

/* clang-format off */
#define AW_KIND_OF(T)                                                                              \
  (AW_IS_VOID (T) ? AW_KIND_VOID : AW_IS_POINTER (T) ? AW_KIND_POINTER :                           \
   _Generic (*(AW_STORABLE (T) *) 0,                                                               \
             char: AW_KIND_SIGNED, signed char: AW_KIND_SIGNED, short: AW_KIND_SIGNED,             \
             int: AW_KIND_SIGNED, long: AW_KIND_SIGNED, long long: AW_KIND_SIGNED,                 \
             _Bool: AW_KIND_UNSIGNED, unsigned char: AW_KIND_UNSIGNED,                             \
             unsigned short: AW_KIND_UNSIGNED, unsigned: AW_KIND_UNSIGNED,                         \
             unsigned long: AW_KIND_UNSIGNED, unsigned long long: AW_KIND_UNSIGNED,                \
             float: AW_KIND_FLOAT, double: AW_KIND_FLOAT, long double: AW_KIND_FLOAT,              \
             default: AW_KIND_OTHER))

#define AW_TYPE_INIT(T, name, canonical)                                                           \
  { name, AW_IS_VOID (T) ? 0 : sizeof (__typeof__ (AW_STORABLE (T)[1])), AW_KIND_OF (T), canonical }

#define AW_TYPE(T) ({ static const AwType aw_type_ = AW_TYPE_INIT (T, #T, FALSE); &aw_type_; })

#define AW_ORIGIN(name, T)                                                                         \
  ({                                                                                               \
    static const AwOrigin aw_origin_ =                                                             \
      { NULL, { name, __FILE__, __LINE__ }, AW_TYPE_INIT (T, #T, FALSE) };                         \
    &aw_origin_;                                                                                   \
  })
/* clang-format on */

G_END_DECLS
