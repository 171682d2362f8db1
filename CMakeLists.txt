cmake_minimum_required(VERSION 3.16)

file(STRINGS include/astar/status.h version_line REGEX "define ASTAR_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(astar VERSION ${version} DESCRIPTION "A fast grid path planner" LANGUAGES C)

# Inside another project, only the libraries are built, and none of its settings are changed.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(ASTAR_BUILD_PROGRAM "Build the astar command" ${top_level})
option(ASTAR_BUILD_TESTS "Build the tests, if cmocka is there" ${top_level})
option(ASTAR_INSTALL "Add the install rules" ${top_level})
option(ASTAR_BUILD_FUZZERS "Build the libFuzzer targets (Clang)" OFF)
option(ASTAR_STRICT "Turn on many warnings, as errors" OFF)
set(ASTAR_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/settings.cmake)
include(cmake/gdal.cmake)

# Makes a library from all the C files in some folders of src/.
function(astar_add_library target public_name)
  astar_sources(sources ${ARGN})
  add_library(${target} ${sources})
  add_library(astar::${public_name} ALIAS ${target})
  astar_configure(${target})
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${public_name}
    VERSION ${PROJECT_VERSION}
    SOVERSION 1
    C_VISIBILITY_PRESET hidden
    WINDOWS_EXPORT_ALL_SYMBOLS ON
    POSITION_INDEPENDENT_CODE ON)
endfunction()

astar_add_library(astar astar base grid grid/* search search/* world world/* files/text files/maps files/queries)
if(NOT MSVC)
  # A search's pairs of numbers would be packed into vectors, only to be taken apart again.
  astar_sources(searches search/fast)
  set_source_files_properties(${searches} PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
  target_link_libraries(astar PUBLIC m)
endif()

astar_add_library(astar_formats formats files/formats)
target_link_libraries(astar_formats PUBLIC astar)
astar_use_format_libraries(astar_formats)
if(NOT top_level AND NOT ASTAR_INSTALL)
  set_target_properties(astar_formats PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# The program and the Python package share the renderer. It is not installed.
astar_sources(sources render)
add_library(astar_render OBJECT EXCLUDE_FROM_ALL ${sources})
astar_configure(astar_render)
target_include_directories(astar_render PRIVATE include)
set_target_properties(astar_render PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)

if(ASTAR_BUILD_PROGRAM)
  find_package(Threads REQUIRED)
  astar_sources(sources render/encoders cli cli/args cli/commands cli/output cli/batch)
  add_executable(astar_program ${sources})
  astar_configure(astar_program)
  set_target_properties(astar_program PROPERTIES OUTPUT_NAME astar)
  target_compile_definitions(astar_program PRIVATE _GNU_SOURCE)
  target_link_libraries(astar_program PRIVATE astar_render astar_formats Threads::Threads)
  astar_use_optional(astar_program PNG png.h png libpng-dev)
  astar_use_optional(astar_program GIF gif_lib.h gif libgif-dev)
  astar_use_optional(astar_program NCURSES curses.h "ncursesw;tinfo" libncurses-dev)
  get_target_property(definitions astar_program COMPILE_DEFINITIONS)
  if(HAVE_NCURSES IN_LIST definitions)
    astar_sources(sources cli/view)
    target_sources(astar_program PRIVATE ${sources})
  endif()
endif()

if(ASTAR_INSTALL)
  include(cmake/install.cmake)
endif()

if(ASTAR_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
