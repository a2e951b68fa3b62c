find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Widgets Svg)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(simdjson REQUIRED)
find_package(tl-expected REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(TurboJPEG REQUIRED IMPORTED_TARGET libturbojpeg)
pkg_check_modules(xxHash REQUIRED IMPORTED_TARGET libxxhash)

# Debian ships OpenCV's CMake files only with the package that pulls in every module.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv5 opencv4 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)
add_library(OpenCV::imgproc INTERFACE IMPORTED)
target_include_directories(OpenCV::imgproc INTERFACE ${OPENCV_INCLUDE_DIR})
target_link_libraries(OpenCV::imgproc INTERFACE ${OPENCV_IMGPROC} ${OPENCV_CORE})
