add_test(NAME includes/faults COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/faults.py)
