/* A wait that stands in line at a source: a channel, a semaphore, a group. The line is a GQueue,
 * and every function but aw_ticket_finish() needs the lock that guards it. */
#pragma once

#include "aw-wait-private.h"

typedef struct
{
  AwWait wait;
  GList node;
  /* NULL once it has left. */
  GQueue *line;
  gpointer source;
  /* What the waiter brings, and once it is served, what it gets. */
  gpointer item;
  /* Where its caller wants that, if not as the result. */
  gpointer *destination;
  GError **error;
} AwTicket;

#define AW_TICKET_SITE(name, resume) AW_LIBRARY_SITE (name, AwTicket, resume)

/* Suspends the chain at the end of the line. The caller fills in what it needs of the rest. */
AwTicket *aw_ticket_take (
    AwChain *chain, const AwSite *site, GQueue *line, GCancellable *cancellable, GError **error);

void aw_ticket_enqueue (AwTicket *self, GQueue *line);
void aw_ticket_leave (AwTicket *self);

/* Takes the ticket out of line, and swaps items with it unless it was cancelled. `item` may be
 * NULL. */
gboolean aw_ticket_serve (AwTicket *self, gsize outcome, gpointer *item, AwQueue *woken);

/* The same for the oldest ticket that was not cancelled, if there is one. */
gboolean aw_ticket_serve_first (GQueue *line, gsize outcome, gpointer *item, AwQueue *woken);

void aw_ticket_serve_all (GQueue *line, gsize outcome, AwQueue *woken);

/* At resume: aw_wait_finish(), after leaving the line if the ticket was not served. */
gsize aw_ticket_finish (AwTicket *self, AwSpinLock *lock);
