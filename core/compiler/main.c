#include "emit.h"
#include "launch.h"
#include "meson-glue.h"
#include "process.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const char usage[] =
    "Usage: awaitc COMPILER [ARGUMENT...]\n"
    "       awaitc --emit[=FILE] [--no-lines] COMPILER [ARGUMENT...]\n"
    "       awaitc --meson SOURCE OUTPUT DEPFILE\n"
    "\n"
    "Compiles C that uses async and await. Put it before your usual command:\n"
    "\n"
    "  awaitc cc hello.c -o hello $(pkg-config --cflags --libs await-1)\n"
    "\n"
    "Options:\n"
    "  --emit[=FILE]  only write the generated C, to FILE or to standard output\n"
    "  --no-lines     with --emit: leave out the #line directives, for reading\n"
    "  --meson        write the generated C with the flags that Meson has for OUTPUT\n"
    "  --help         show this help\n"
    "  --version      show the version\n"
    "\n"
    "To read what a file becomes:\n"
    "\n"
    "  awaitc --emit --no-lines cc hello.c $(pkg-config --cflags await-1)\n";

static int
print (const char *text)
{
  return fputs (text, stdout) == EOF || fflush (stdout) != 0;
}

static int
misuse (const char *problem, const char *word)
{
  fail ("%s%s; see awaitc --help", problem, word);
  return 2;
}

/* Our options end at the compiler's name. GOption would go on to read the compiler's. */
static int
run (char **words)
{
  const char *output = NULL;
  bool emits = false;
  bool for_reading = false;

  for (; *words != NULL && **words == '-'; words++)
    {
      if (strcmp (*words, "--help") == 0 || strcmp (*words, "-h") == 0)
        return print (usage);
      if (strcmp (*words, "--version") == 0)
        return print ("awaitc " VERSION "\n");
      if (strcmp (*words, "--meson") == 0)
        return g_strv_length (words) == 4
                   ? emit_for_meson (words[1], words[2], words[3])
                   : misuse ("expected SOURCE OUTPUT DEPFILE after ", *words);

      if (g_str_has_prefix (*words, "--emit="))
        output = *words + strlen ("--emit=");
      else if (strcmp (*words, "--emit") == 0)
        emits = true;
      else if (strcmp (*words, "--no-lines") == 0)
        for_reading = true;
      else
        return misuse ("expected a compiler, such as cc, before ", *words);
    }

  if (*words == NULL || g_str_has_suffix (*words, ".c"))
    return misuse ("expected a compiler, such as cc", "");
  if (emits || output != NULL)
    return emit_generated ((const char *const *) words, output, for_reading);
  return for_reading ? misuse ("--no-lines needs --emit", "") : launch (words);
}

int
main (int argc, char **argv)
{
  /* If our parent left this ignored, no child could be waited for. */
  (void) signal (SIGCHLD, SIG_DFL);
  return process_finish (run (argv + MIN (argc, 1)));
}
