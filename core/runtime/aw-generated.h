/* The shorthand in code from awaitc. Programs do not name it. */
#pragma once

#include "aw-frame.h"

/* clang-format off */

/* Macros arrive expanded and comments are gone, so compilers would warn of what they excuse in
 * the source. Nor can they follow which locals a resumed function has restored. */
#define AW_PRAGMA(text) _Pragma (#text)
#define AW_IGNORE(warning) AW_PRAGMA (GCC diagnostic ignored warning)
#ifdef __clang__
#define AW_IGNORE_FOR_THIS_COMPILER                                                                \
  AW_IGNORE ("-Wsometimes-uninitialized") AW_IGNORE ("-Wconditional-uninitialized")                \
  AW_IGNORE ("-Wparentheses-equality") AW_IGNORE ("-Wself-assign")                                 \
  AW_IGNORE ("-Wconstant-logical-operand") AW_IGNORE ("-Wpointer-bool-conversion")                 \
  AW_IGNORE ("-Wstring-compare") AW_IGNORE ("-Wnull-pointer-arithmetic")
#else
#define AW_IGNORE_FOR_THIS_COMPILER                                                                \
  AW_IGNORE ("-Wmaybe-uninitialized") AW_IGNORE ("-Waddress") AW_IGNORE ("-Wtype-limits")          \
  AW_IGNORE ("-Wjump-misses-init") AW_IGNORE ("-Wswitch-default")                                  \
  AW_IGNORE ("-Wpragmas") AW_IGNORE ("-Wdangling-pointer")
#endif

/* Under its address sanitizer, gcc sees a way out of any block that has a saved local. */
#ifdef __SANITIZE_ADDRESS__
#define AW_IGNORE_FOR_SANITIZER AW_IGNORE ("-Wreturn-type")
#else
#define AW_IGNORE_FOR_SANITIZER
#endif

#define AW_BEGIN_GENERATED                                                                         \
  AW_PRAGMA (GCC diagnostic push) AW_IGNORE_FOR_THIS_COMPILER AW_IGNORE_FOR_SANITIZER              \
  AW_IGNORE ("-Wimplicit-fallthrough") AW_IGNORE ("-Wtautological-compare")                        \
  AW_IGNORE ("-Wdeclaration-after-statement") AW_IGNORE ("-Wmisleading-indentation")               \
  AW_IGNORE ("-Wcast-align") AW_IGNORE ("-Wcast-qual") AW_IGNORE ("-Wpedantic")
#define AW_END_GENERATED AW_PRAGMA (GCC diagnostic pop)

/* clang-format on */

#define AW_VALUE_TYPE(T) __typeof__ ((void) 0, *(__typeof__ (T) *) 0)

/* A local may be saved before it is set. gcc lays that at the door of this very line. */
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#define AW_COPY(to, from) __builtin_memcpy ((void *) &(to), (const void *) &(from), sizeof (to))
#pragma GCC diagnostic pop

/* An assignment that also takes braces, arrays and constant members. */
#define AW_INITIALIZE(place, ...)                                                                  \
  do                                                                                               \
    {                                                                                              \
      __typeof__ (place) aw_initial = __VA_ARGS__;                                                 \
      AW_COPY (place, aw_initial);                                                                 \
    }                                                                                              \
  while (0)

/* A pointer to an async function keeps the plain type, and holds the entry. */
#define AW_AS_FUNCTION(T, function) (*(__typeof__ (T) *) (void (*) (void)) (function))

/* An await site. */

#define AW_SUSPENDED(chain) __builtin_expect ((chain)->suspended, 0)
#define AW_WATCHED(chain) __builtin_expect ((chain)->watched, 0)
/* Tells the optimiser that a resumed function never starts at its top. */
#define AW_STATE(frame, n_states)                                                                  \
  ((n_states) == 1                         ? 1                                                     \
   : (frame)->site->state - 1 < (n_states) ? (frame)->site->state                                  \
                                           : (__builtin_unreachable (), 1))
#define AW_SLOT(name) __typeof__ (name) name
#define AW_SAVE(name)                                                                              \
  ({                                                                                               \
    AW_PRAGMA (GCC diagnostic push)                                                                \
    AW_IGNORE ("-Wuninitialized") AW_COPY (aw_frame->name, name);                                  \
    AW_PRAGMA (GCC diagnostic pop)                                                                 \
  })
#define AW_RESTORE(name) AW_COPY (name, aw_frame->name)
#define AW_OFFSET(pointer, member) __builtin_offsetof(__typeof__ (*(pointer)), member)

#define AW_SAVED_VARIABLE(text, name, kind)                                                        \
  {                                                                                                \
    text, 0, AW_OFFSET (aw_frame, name), sizeof aw_frame->name, kind                               \
  }
#define AW_PINNED_VARIABLE(text, name, kind)                                                       \
  {                                                                                                \
    text, AW_OFFSET (aw_frame, aw_pins), AW_OFFSET (aw_pins, name), sizeof aw_pins->name, kind     \
  }

/* A pinned object whose type has no name at file scope is kept as bytes. The declaration of
 * NAME__model gives it its type and its first value. */

#define AW_PINNED(name) (*(__typeof__ (name##__model) *) (void *) aw_pins->name)
#define AW_RESERVE(name, model)                                                                    \
  _Static_assert(sizeof (model) <= sizeof aw_pins->name &&                                         \
                     __alignof__(model) <= __alignof__(aw_pins->name),                             \
                 "libclang and this compiler disagree about the layout of " #name)
#define AW_PIN(name, model)                                                                        \
  ({                                                                                               \
    AW_RESERVE (name, model);                                                                      \
    (__typeof__ (model) *) __builtin_memcpy (aw_pins->name, (const void *) &(model),               \
                                             sizeof (model));                                      \
  })

#define AW_PIN_LITERAL(name, ...)                                                                  \
  (*({                                                                                             \
    __auto_type name##__model = &(__VA_ARGS__);                                                    \
    AW_PIN (name, *name##__model);                                                                 \
  }))
#define AW_PIN_VALUE(name, ...)                                                                    \
  (*({                                                                                             \
    __auto_type name##__model = (__VA_ARGS__);                                                     \
    AW_PIN (name, name##__model);                                                                  \
  }))
