/* Before C# had await, people wrote an iterator of tasks, and a driver to step through it. */
#include "fetch.h"
#include "lab-lesson.h"
#include "lab-site.h"

#include <stdio.h>

static void
show_title (int number, const char *page)
{
  char title[64] = "(not loaded)";

  if (page != NULL)
    sscanf (page, "<title>%63[^<]", title);
  aw_log ("page %d: %s", number, title);
}

async static char *
load (LabSite *site, int number, GCancellable *cancellable)
{
  g_autofree char *uri = lab_site_dup_uri (site, number);

  aw_log ("loading page %d", number);
  return await (fetch (lab_site_get_client (site), uri, cancellable));
}

/* 1. With await, it is a loop. */

async static void
show_titles (LabSite *site, int n_pages, GCancellable *cancellable)
{
  for (int number = 1; number <= n_pages; number++)
    {
      g_autofree char *page = await (load (site, number, cancellable));

      show_title (number, page);
    }
}

/* 2. As an iterator: each step uses the task that has completed, and hands out the next one. */

typedef struct
{
  LabSite *site;
  int n_pages;
  GCancellable *cancellable;
  int number;
} Titles;

static AwTask *
titles_next (gpointer data, AwTask *completed)
{
  Titles *self = data;

  if (completed != NULL)
    show_title (self->number, aw_task_get (completed, char *, NULL));
  if (++self->number > self->n_pages)
    return NULL;
  return aw_start (load (self->site, self->number, self->cancellable), g_free);
}

/* The driver knows nothing of pages. It takes a step whenever the last task completes. */

typedef struct
{
  AwTask *(*next) (gpointer iterator, AwTask *completed);
  gpointer iterator;
  AwPromise *done;
} Driver;

static void
drive (AwTask *completed, gpointer data)
{
  Driver *self = data;
  g_autoptr (AwTask) task = self->next (self->iterator, completed);

  if (task != NULL)
    aw_task_then (task, drive, self, NULL);
  else
    aw_promise_return_void (self->done);
}

async static gboolean
iterator (LabRun *run, GCancellable *cancellable, GError **error)
{
  g_autoptr (LabSite) site = lab_site_new (lab_run_get_input (run, "latency"), error);
  g_autoptr (AwPromise) done = NULL;
  int n_pages = lab_run_get_input (run, "pages");
  Titles titles = { site, n_pages, cancellable, 0 };
  Driver driver;

  if (site == NULL)
    return FALSE;

  aw_log ("== with await");
  await (show_titles (site, n_pages, cancellable));
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  aw_log ("== with an iterator");
  done = aw_promise_new (void);
  driver = (Driver){ titles_next, &titles, done };
  drive (NULL, &driver);
  await (aw_join (aw_promise_get_task (done), void, NULL));
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static AwTask *
start (LabRun *run, GCancellable *cancellable)
{
  return aw_start (iterator (run, cancellable, AW_ERROR));
}

const LabLesson lab_lesson_iterator = {
  .id = "iterator",
  .group = LAB_GROUP_UNDER_THE_HOOD,
  .title = N_ ("An iterator of tasks"),
  .watch = N_ ("A loop loads pages and shows their titles, first with await. Then an iterator "
               "hands out one task per page, and a small driver steps it as each completes. The "
               "logs are equal: await is that iterator and that driver, written for you."),
  .inputs = { { "pages", N_ ("Pages"), LAB_INPUT_NUMBER, 3, 1, LAB_SITE_PAGES },
              { "latency", N_ ("Latency (ms)"), LAB_INPUT_NUMBER, 250, 0, 4000 } },
  .start = start,
};
