/* One thread needs no locks, but anything may run at an await: even the same handler again. */
#include "lab-lesson.h"

#define PAYMENT_MS 400
#define DEBOUNCE_MS 300

typedef struct
{
  int tickets;
  GCancellable *latest_click;
} Shop;

async static void
buy (Shop *shop, int click, GCancellable *cancellable)
{
  aw_log ("click %d sees %d left", click, shop->tickets);
  if (shop->tickets < 1)
    return;

  /* After this await, what was checked above may no longer be true. */
  if (!await (aw_delay (PAYMENT_MS, cancellable, NULL)))
    {
      aw_log ("click %d is cancelled", click);
      return;
    }

  shop->tickets--;
  aw_log ("click %d buys a ticket", click);
}

/* Each click waits a moment first, and a newer click cancels it. */
async static void
buy_debounced (Shop *shop, int click, GCancellable *cancellable)
{
  g_autoptr (GCancellable) this_click = aw_cancel_previous (&shop->latest_click, cancellable);

  if (await (aw_delay (DEBOUNCE_MS, this_click, NULL)))
    await (buy (shop, click, this_click));
  else
    aw_log ("click %d is dropped", click);
}

typedef async void (*Handler) (Shop *shop, int click, GCancellable *cancellable);

/* A button does the same: it starts its handler, and does not wait for it. */
async static void
double_click (Handler handler, guint gap_ms, GCancellable *cancellable)
{
  Shop shop = { .tickets = 1 };
  g_autoptr (AwTask) first = aw_start (handler (aw_borrow (&shop), 1, cancellable));
  g_autoptr (AwTask) second = NULL;

  await (aw_delay (gap_ms, cancellable, NULL));
  second = aw_start (handler (aw_borrow (&shop), 2, cancellable));

  await (aw_when_all (AW_TASKS (first, second), NULL));
  aw_log ("tickets left: %d", shop.tickets);
  g_clear_object (&shop.latest_click);
}

async static gboolean
reentrancy (guint gap_ms, GCancellable *cancellable, GError **error)
{
  aw_log ("== a double click");
  await (double_click (buy, gap_ms, cancellable));

  aw_log ("== a double click, debounced");
  await (double_click (buy_debounced, gap_ms, cancellable));
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (reentrancy (lab_run_get_input (run, "gap"), cancellable, AW_ERROR));
}

const LabLesson lab_lesson_reentrancy = {
  .id = "reentrancy",
  .group = LAB_GROUP_PITFALLS,
  .title = N_ ("A race on one thread"),
  .watch = N_ ("The second click arrives while the first awaits its payment, so both see the last "
               "ticket and both buy it. Every line is on the UI thread. With a debounce, the "
               "second click cancels the first."),
  .inputs = { { "gap", N_ ("Between clicks (ms)"), LAB_INPUT_NUMBER, 120, 0, 2000 } },
  .start = start,
};
