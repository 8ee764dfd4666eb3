add_test(NAME player/against_smpi COMMAND ${PROJECT_SOURCE_DIR}/tools/bench/player --collsim $<TARGET_FILE:collsim>
         --studies 12 --most-ranks 16 --most-error 0.01)
