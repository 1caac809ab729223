#pragma once

#include "aw-context-private.h"

/* Where something was made, and so where what it holds of the user's must be released. */
typedef struct
{
  /* Owned. */
  AwContext *context;
  const AwThread *thread;
} AwHome;

AwHome aw_home_capture (void);

/* Calls `release` at home: now if that is here, and otherwise as aw_home_post() does. */
void aw_home_call (AwHome self, AwFunc release, gpointer data);

/* Posts `release` home, unseen by tracers. A home that is closed has no thread left to disturb, so
 * the call is then made here. */
void aw_home_post (AwHome self, AwFunc release, gpointer data);
