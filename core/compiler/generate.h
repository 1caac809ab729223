/* Takes one source through the user's preprocessor and all the phases. */
#pragma once

#include "command.h"
#include "splice.h"

typedef struct
{
  GString *text;
  /* If not, the source can be compiled as it is. */
  bool is_rewritten;
} Generated;

/* Writes the dependency file that the command asks for, and prints any errors. Returns a status, as
 * in process.h. The result is set only if that is 0. */
int generate (const Command *command,
              const char *path,
              const SpliceOptions *options,
              Generated *result);

void generated_clear (Generated *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Generated, generated_clear)
