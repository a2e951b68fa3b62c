find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Widgets Svg)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(simdjson REQUIRED)
find_package(tl-expected REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(TurboJPEG REQUIRED IMPORTED_TARGET libturbojpeg)
pkg_check_modules(xxHash REQUIRED IMPORTED_TARGET libxxhash)
# Only for speed.
pkg_check_modules(Jemalloc IMPORTED_TARGET jemalloc)

pkg_check_modules(Yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(Deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET libzip)

find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
add_library(Csv::csv INTERFACE IMPORTED)
target_include_directories(Csv::csv INTERFACE ${CSV_INCLUDE_DIR})
target_link_libraries(Csv::csv INTERFACE ${CSV_LIBRARY})

# Debian ships OpenCV's CMake files only with the package that pulls in every module.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv5 opencv4 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)
add_library(OpenCV::imgproc INTERFACE IMPORTED)
target_include_directories(OpenCV::imgproc INTERFACE ${OPENCV_INCLUDE_DIR})
target_link_libraries(OpenCV::imgproc INTERFACE ${OPENCV_IMGPROC} ${OPENCV_CORE})
