/* What every model shares. spin tries every interleaving, under sequential consistency. */

/* A deliberate mistake, which `check` makes in a run of its own and expects to be found. */
#define broken(name) c_expr { strcmp (getenv ("BREAK"), name) == 0 }

inline acquire (mutex)
{
  atomic { !mutex -> mutex = true }
}

inline release (mutex)
{
  mutex = false
}
