/* Stands in for a GPU's runtime, by its file's name; or, by the name that QUERY is given, for an MPI library that says
 * it takes a GPU's memory. */
int QUERY(void);
int QUERY(void) { return 1; }
