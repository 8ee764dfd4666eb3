add_test(NAME collectives/complete COMMAND python3 -B ${CMAKE_CURRENT_LIST_DIR}/complete.py ${PROJECT_BINARY_DIR})
