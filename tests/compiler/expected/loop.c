#include <await.h>

async int read_number (void);
async int add_up (int count);

async int
add_up (int count)
{
  int total = 0;

  for (int i = 0; i < count; i++)
    total += await (read_number ());
  return total;
}
