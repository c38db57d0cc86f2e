/* A program with a recursion through two routines, and a routine that has two callers. */
static volatile long sink;

static void odd (int n);

static void
spin (int n)
{
  for (long i = 0; i < n * (long)WORK; i++)
    sink += i;
}

static void
even (int n)
{
  spin (1);
  if (n > 0)
    odd (n - 1);
}

static void
odd (int n)
{
  spin (1);
  even (n - 1);
}

int
main (void)
{
  even (4);
  spin (1);
  return 0;
}
