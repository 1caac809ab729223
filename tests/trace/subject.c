/* A program to record. Its argument says what it does between two lines of log. */

#include <await.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/wait.h>
#include <unistd.h>

#define N_JOBS 4
#define LINES_PER_JOB 200

static char *program;

static void
chatter (gpointer unused)
{
  for (int i = 0; i < LINES_PER_JOB; i++)
    aw_log ("line %d", i);
}

static void
run_threads (void)
{
  AwTask *jobs[N_JOBS];

  for (int i = 0; i < N_JOBS; i++)
    jobs[i] = aw_task_run (chatter, NULL);
  for (int i = 0; i < N_JOBS; i++)
    {
      aw_task_block (jobs[i], G_MAXINT, NULL);
      aw_task_unref (jobs[i]);
    }
}

static void
log_odd_text (void)
{
  g_autofree char *huge = g_strnfill (2 << 20, '\1');

  aw_log ("\"quoted\" \\ <b>\n\t日本語 \xff");
  aw_log ("%s", huge);
  aw_log ("%.16383s語", huge);
}

static void
crash (void)
{
  raise (SIGKILL);
}

static void
spawn_child (void)
{
  g_spawn_sync (NULL, (char *[]){ program, "threads", NULL }, NULL, G_SPAWN_STDOUT_TO_DEV_NULL,
                NULL, NULL, NULL, NULL, NULL, NULL);
}

static void
fork_child (void)
{
  if (fork () == 0)
    {
      aw_log ("child");
      exit (0);
    }
  wait (NULL);
}

static void
wait_for_input (void)
{
  getchar ();
}

static void
tell_privilege (void)
{
  aw_log ("secure: %lu", getauxval (AT_SECURE));
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*run) (void);
  } scenes[] = {
    { "threads", run_threads },      { "odd-text", log_odd_text }, { "crash", crash },
    { "spawn", spawn_child },        { "fork", fork_child },       { "wait", wait_for_input },
    { "privilege", tell_privilege },
  };

  program = argv[0];
  aw_log ("first");
  for (gsize i = 0; i < G_N_ELEMENTS (scenes); i++)
    if (g_strcmp0 (argv[1], scenes[i].name) == 0)
      scenes[i].run ();
  aw_log ("last");
  return 0;
}
