proofsheet_library(generator support/generator)
target_link_libraries(generator PUBLIC loaders)

proofsheet_program(proofsheet-generate support/generate)
target_link_libraries(proofsheet-generate PRIVATE generator)
