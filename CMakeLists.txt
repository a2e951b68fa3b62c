cmake_minimum_required(VERSION 3.25)
project(proofsheet VERSION 0.1.0 DESCRIPTION "A browser for computer-vision datasets" LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_AUTOMOC ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

include(GNUInstallDirs)
include(resources/cmake/Dependencies.cmake)
include(resources/cmake/Layers.cmake)

# Dependencies point one way. The model and the loaders cannot see Qt Widgets.
proofsheet_library(model model)
target_link_libraries(model
    PUBLIC Qt6::Gui tl::expected nlohmann_json::nlohmann_json
    PRIVATE OpenCV::imgproc PkgConfig::TurboJPEG PkgConfig::xxHash)

proofsheet_library(loaders loaders)
target_link_libraries(loaders PUBLIC model PRIVATE simdjson::simdjson pugixml::pugixml)
