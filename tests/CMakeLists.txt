find_package(Qt6 REQUIRED COMPONENTS Test)
find_path(RAPIDCHECK_INCLUDE_DIR rapidcheck.h REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

proofsheet_library(generator support/generator)
target_link_libraries(generator PUBLIC loaders)

proofsheet_program(proofsheet-generate support/generate)
target_link_libraries(proofsheet-generate PRIVATE generator)

proofsheet_library(harness support/harness)
target_link_libraries(harness PUBLIC app generator Qt6::Test ${RAPIDCHECK_LIBRARY} PRIVATE PkgConfig::Zip simdjson::simdjson)
target_include_directories(harness SYSTEM PUBLIC ${RAPIDCHECK_INCLUDE_DIR})
target_compile_definitions(harness PUBLIC PROOFSHEET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program holds every suite, which keeps the build short. CTest runs each suite by itself.
proofsheet_program(proofsheet-tests support/runner model loaders views app)
target_link_libraries(proofsheet-tests PRIVATE allocator harness PkgConfig::TurboJPEG)
add_dependencies(proofsheet-tests proofsheet)

proofsheet_program(proofsheet-bench bench)
target_link_libraries(proofsheet-bench PRIVATE allocator harness)

# As a plain program it replays inputs, which keeps it compiled and linted. The fuzz preset adds libFuzzer.
proofsheet_program(proofsheet-fuzz fuzz)
target_link_libraries(proofsheet-fuzz PRIVATE harness)
if(PROOFSHEET_FUZZING)
    target_compile_definitions(proofsheet-fuzz PRIVATE PROOFSHEET_FUZZING)
    target_link_options(proofsheet-fuzz PRIVATE -fsanitize=fuzzer)
endif()

file(GLOB_RECURSE suites CONFIGURE_DEPENDS *Test.cpp)
foreach(suite IN LISTS suites)
    cmake_path(GET suite STEM name)
    add_test(NAME ${name} COMMAND proofsheet-tests ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endforeach()
