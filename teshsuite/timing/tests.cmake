smpi_program(automatic automatic test timing/automatic.c)
