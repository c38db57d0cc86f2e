/* A program in which one routine pays for page faults and another for system calls. */
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

static volatile double sink;

static void
touch_pages (void)
{
  for (int round = 0; round < 8; round++)
    {
      char *pages = mmap (NULL, 8 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
      for (int at = 0; at < 8 << 20; at += 4096)
        pages[at] = 1;
      munmap (pages, 8 << 20);
    }
}

static void
read_zeros (void)
{
  static char block[1 << 16];
  int fd = open ("/dev/zero", O_RDONLY);
  for (int i = 0; i < 20000; i++)
    sink += read (fd, block, sizeof block);
  close (fd);
}

static int
fib (int n)
{
  return n < 2 ? n : fib (n - 1) + fib (n - 2);
}

static void *
compute (void *unused)
{
  sink = fib (34);
  return unused;
}

int
main (void)
{
  pthread_t worker;
  pthread_create (&worker, NULL, compute, NULL);
  touch_pages ();
  read_zeros ();
  return pthread_join (worker, NULL);
}
