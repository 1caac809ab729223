/* A C compiler's command line, with what each word is for. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum
{
  /* The compiler, after any launcher such as ccache. */
  ROLE_PROGRAM = 1 << 0,
  ROLE_FLAG = 1 << 1,
  /* A C file. */
  ROLE_SOURCE = 1 << 2,
  /* Any other file to compile or link. */
  ROLE_INPUT = 1 << 3,
  /* What to make, and where: -c, -o, -x, and what changes the layout of -E. */
  ROLE_OUTPUT = 1 << 4,
  ROLE_DEPENDENCIES = 1 << 5,
} Role;

typedef struct
{
  Role role;
  char *text;
  /* The next word, if this is an option that takes it. */
  char *value;
} Argument;

typedef struct
{
  GArray *arguments;
  /* The text of each ROLE_SOURCE. */
  GPtrArray *sources;
} Command;

/* Response files are expanded. */
Command *command_parse (const char *const *words);
void command_free (Command *self);

/* Whether it has one of the options in a list such as "-M -MM". */
bool command_has (const Command *self, const char *options);
/* The last value of an option, joined to it or not, or NULL. */
const char *command_get_value (const Command *self, const char *option);

void argument_add_to (const Argument *self, GStrvBuilder *words);
/* The words that have one of the roles. */
GStrvBuilder *command_select (const Command *self, Role roles);
/* Adds the folders that #include "…" searches after the including file's own. */
void command_add_search_path (const Command *self, GStrvBuilder *folders);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Command, command_free)
