/* Takes one source through the user's preprocessor and all the phases. */
#pragma once

#include "command.h"

/* Where the generated C goes. */
typedef struct
{
  /* Leaves out the #line directives. */
  bool for_reading;
  /* It will be compiled away from the source: in this folder, or else in an empty one. */
  bool is_moved;
  const char *folder;
  /* Its command can be given an -iquote. */
  bool takes_quote_folder;
} Destination;

typedef struct
{
  GString *text;
  /* If not, the source can be compiled as it is. */
  bool is_rewritten;
  /* What must be given as the first -iquote, or NULL. */
  char *quote_folder;
} Generated;

/* Writes the dependency file that the command asks for, and prints any errors. Returns a status, as
 * in process.h. The result has a text only if that is 0. */
int generate (const Command *command,
              const char *path,
              const Destination *destination,
              Generated *result);

void generated_clear (Generated *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Generated, generated_clear)
