# Gives `target` every source below the folders that follow, and the project's compiler settings.
# A unity build compiles a folder at a time, which cuts the first build and the lint run several times over.
function(proofsheet_sources target)
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
             ${folder}/*.cpp ${folder}/*.h)
        foreach(source IN LISTS sources)
            cmake_path(GET source PARENT_PATH group)
            string(MAKE_C_IDENTIFIER "${group}" group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endforeach()
        target_sources(${target} PRIVATE ${sources})
    endforeach()
    set_target_properties(${target} PROPERTIES
        UNITY_BUILD_MODE GROUP
        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    target_compile_definitions(${target} PRIVATE QT_DISABLE_DEPRECATED_BEFORE=0x060400 QT_NO_FOREACH)
    # Fused multiply-adds would round differently from the libraries whose numbers we match.
    # Nothing interposes on a static library, and assuming so would bar most inlining.
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wno-missing-field-initializers -ffp-contract=off -fno-semantic-interposition)
endfunction()

function(proofsheet_library target)
    add_library(${target} STATIC)
    proofsheet_sources(${target} ${ARGN})
endfunction()

function(proofsheet_program target)
    add_executable(${target})
    proofsheet_sources(${target} ${ARGN})
endfunction()
