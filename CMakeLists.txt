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
    PRIVATE OpenCV::imgproc PkgConfig::Deflate PkgConfig::TurboJPEG PkgConfig::xxHash PkgConfig::Zip)

proofsheet_library(loaders loaders)
target_link_libraries(loaders PUBLIC model PRIVATE simdjson::simdjson pugixml::pugixml PkgConfig::Yaml Csv::csv)

proofsheet_library(views views)
target_link_libraries(views PUBLIC model Qt6::Widgets PRIVATE Qt6::Svg)
qt_add_resources(views looks PREFIX / BASE resources FILES resources/check.svg resources/chevron.svg resources/icons.svg resources/proofsheet.svg resources/style.qss)

# All of the program but main(), so that the tests can drive the real window.
proofsheet_library(app app/request app/commands app/window app/export)
target_link_libraries(app PUBLIC loaders views PRIVATE CLI11::CLI11)

# The sanitizers bring an allocator of their own.
add_library(allocator OBJECT)
proofsheet_sources(allocator app/allocator)
if(Jemalloc_FOUND AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_link_libraries(allocator PUBLIC PkgConfig::Jemalloc)
endif()

add_executable(proofsheet app/main.cpp)
proofsheet_sources(proofsheet)
target_compile_definitions(proofsheet PRIVATE PROOFSHEET_VERSION="${PROJECT_VERSION}")
target_link_libraries(proofsheet PRIVATE allocator app)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/samples ${PROJECT_BINARY_DIR}/samples SYMBOLIC)

include(resources/cmake/Packaging.cmake)

option(BUILD_TESTING "Build the tests, the generator and the benchmark" ON)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
