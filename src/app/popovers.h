/* Mends what the menus and other popovers of GTK 4.8 get wrong. */
#pragma once

/* For every popover from now on, whoever makes it. */
void pp_popovers_mend (void);
