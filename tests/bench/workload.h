#pragma once

#include <await.h>

typedef struct
{
  /* Proves that the work was done, and on the right thread. */
  gint64 checksum;
  double operations;
  /* Set by a workload that measures memory: bytes in all. */
  double bytes;
} Outcome;

typedef enum
{
  UNIT_WALL_NS,
  UNIT_CPU_NS,
  UNIT_BYTES,
} Unit;

/* One line of the benchmark. A table of them ends with a null name. */
typedef struct
{
  const char *name;
  const char *operation;
  Outcome (*run) (int n);
  int small;
  int large;
  Unit unit;
  /* The size of the untimed first run, if not a twentieth of the real one. */
  int warm_up;
} Workload;

/* 1 on the main thread and 0 elsewhere, so that a lost context spoils a checksum. */
extern __thread int on_main_thread;

extern const Workload fib_workloads[];
extern const Workload core_workloads[];
extern const Workload library_workloads[];
extern const Workload io_workloads[];

double get_resident_bytes (void);
