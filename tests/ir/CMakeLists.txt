# Each folder of IR tests is one CTest entry, `ir-FOLDER`.
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS entries)
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    add_test(NAME ir-${folder} COMMAND mica-command test ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  endif()
endforeach()
