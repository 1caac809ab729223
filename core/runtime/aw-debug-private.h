#pragma once

#include <glib.h>

/* The words of the environment variable AW_DEBUG. */
typedef enum
{
  AW_DEBUG_MALLOC = 1 << 0,
  AW_DEBUG_TASKS = 1 << 1,
} AwDebugFlags;

extern guint aw_debug_flags;
