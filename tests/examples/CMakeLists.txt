# Each example with a CMakeLists.txt is a whole project. Here it builds against this tree, and its tests join ours.
file(GLOB projects CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*/CMakeLists.txt)
foreach(project IN LISTS projects)
  cmake_path(GET project PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  add_subdirectory(${folder} ${name})
endforeach()
