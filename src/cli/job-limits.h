/* What happens at the limits that batch systems set on a job. */
#pragma once

/* Makes a lack of memory end the program with a message and PP_EXIT_FAILED instead of a crash, and a limit on the size
 * of files fail the write instead of killing the program. The language must be set up first. */
void pp_job_limits_handle (void);
