#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define TRACE_ERROR (trace_error_quark ())
GQuark trace_error_quark (void);

typedef enum
{
  TRACE_ERROR_EMPTY,
  TRACE_ERROR_FOREIGN,
  TRACE_ERROR_NEWER,
  TRACE_ERROR_DAMAGED,
  TRACE_ERROR_TOO_LARGE,
} TraceError;

#define TRACE_MAX_FILE_SIZE (1 << 30)
#define TRACE_MAX_EVENT_SIZE (1 << 20)
#define TRACE_MAX_NESTING 32
#define TRACE_MAX_VALUES 1000

G_END_DECLS
