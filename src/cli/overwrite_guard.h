/* Keeps the program from writing over a file that it reads.
 *
 * input_open and output_open report every file here, so a new input or output is covered without
 * any code of its own. When one file is reported as both, in either order, the program says so and
 * ends. The file is then unchanged, because an output replaces it only at the very end. */
#ifndef CLI_OVERWRITE_GUARD_H
#define CLI_OVERWRITE_GUARD_H

/* Reports an input; "-" is standard input, and NULL is none. Call it yourself only for a file that
 * a library opens, such as a ROS map's image. One thread at a time may call these. */
void guard_against_overwrite(const char *input);

/* Reports an output that will replace the file of this name. */
void guard_check_output(const char *output);

/* Reports the .prj file that is written beside an output. */
void guard_check_prj(const char *output);

#endif
