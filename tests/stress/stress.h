/* Random graphs of tasks over five contexts. A round is one graph. Each node is an actor that takes
 * random steps, and waits without limit only for earlier nodes, so a hang is the runtime's fault.
 *
 * What threads share here is plain memory or a relaxed atomic. The test thus adds no ordering of
 * its own, which would hide a race from ThreadSanitizer. */
#pragma once

#include <await.h>
#include <stdatomic.h>

#define count_up(counter) atomic_fetch_add_explicit (counter, 1, memory_order_relaxed)
#define count_down(counter) atomic_fetch_sub_explicit (counter, 1, memory_order_relaxed)

/* ---- Places: the contexts, and the threads behind them ---- */

typedef enum
{
  PLACE_MAIN,
  PLACE_GLIB,
  PLACE_LOOP,
  PLACE_OWN,
  PLACE_POOL,
  N_PLACES,
  PLACE_ANY,
} Place;

extern AwContext *places[N_PLACES];

void places_open (void);
void places_close (void);

/* Asks the thread, not the runtime. */
Place here (void);

/* ---- Tokens: values that must be freed once, and at home ---- */

typedef struct
{
  guint64 value;
  Place home;
} Token;

Token *token_new (guint64 value, Place home);
void token_free (gpointer token);

/* Frees the token with the object. */
void token_attach (gpointer object);

/* Drops a token, and waits until no other is left. */
async void tokens_drain (Token *last);

/* ---- Rounds ---- */

#define MAX_NODES 256
#define N_CANCELLABLES 8

typedef struct
{
  guint64 seed;
  guint n_nodes;
  /* Each ends as outcome_of() says. A node settles its promise at any time before its own end. */
  AwTask *nodes[MAX_NODES];
  AwTask *promised[MAX_NODES];
  GCancellable *cancellables[N_CANCELLABLES];

  AwChannel *channel;
  _Atomic guint64 unread_sum;

  AwSemaphore *semaphore;
  guint n_permits;
  atomic_uint n_holders;
} Round;

/* Returns how many operations it checked. */
async guint64 run_round (guint64 seed);

/* Checks the result or error of a node, or of its promise. */
void check_outcome (const Round *round, guint node, const Token *token, const GError *error);
void check_task (const Round *round, guint node, AwTask *task);

/* ---- Actors ---- */

typedef struct
{
  Round *round;
  guint node;
  guint depth;
  guint64 random;
  /* Odd while the actor awaits. */
  guint clock;
} Actor;

typedef struct
{
  async void (*take) (Actor *self);
  guint weight;
} Step;

/* Each list ends with a null step. */
extern const Step thread_steps[];
extern const Step task_steps[];
extern const Step flow_steps[];

guint64 mix (guint64 value);
guint pick (Actor *self, guint limit);
Place pick_place (Actor *self);
/* NULL, or one that another actor may cancel at any moment. */
GCancellable *pick_cancellable (Actor *self);
Actor fork_actor (Actor *self);

/* Takes up to that many steps, and returns the mix of the actor's first random state. */
async guint64 act (Actor self, guint max_steps);

/* Has a random place make the call. */
void post_somewhere (Actor *self, AwFunc func, gpointer data, GDestroyNotify destroy);

/* An error is allowed only as the cancellation of a cancellable that is cancelled. */
void check_cancellable (gboolean succeeded, const GError *error, GCancellable *cancellable);

guint pause_begin (Actor *self);
void pause_end (Actor *self, guint clock, Place expected);
guint64 take_operation_count (void);

/* One operation: a statement with an await, which must resume once, and in that place. */
#define ARRIVES(self, place, ...)                                                                  \
  G_STMT_START                                                                                     \
  {                                                                                                \
    Place expected_ = (place);                                                                     \
    guint clock_ = pause_begin (self);                                                             \
                                                                                                   \
    __VA_ARGS__;                                                                                   \
    pause_end (self, clock_, expected_);                                                           \
  }                                                                                                \
  G_STMT_END

#define STAYS(self, ...) ARRIVES (self, here (), __VA_ARGS__)
