set(application_id org.proofsheet.Proofsheet)
set(made ${PROJECT_BINARY_DIR}/packaging)

# The program prints its own man page and completion, so they cannot fall behind its options.
add_custom_command(OUTPUT ${made}/proofsheet.1.gz ${made}/proofsheet
    COMMAND ${CMAKE_COMMAND} -E make_directory ${made}
    COMMAND proofsheet reference man | gzip -9n > ${made}/proofsheet.1.gz
    COMMAND proofsheet reference bash > ${made}/proofsheet
    DEPENDS proofsheet)
add_custom_target(reference ALL DEPENDS ${made}/proofsheet.1.gz ${made}/proofsheet)

install(TARGETS proofsheet)
install(DIRECTORY resources/samples DESTINATION ${CMAKE_INSTALL_DATADIR}/proofsheet)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES ${made}/proofsheet.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/proofsheet DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES resources/packaging/${application_id}.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/packaging/${application_id}.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES resources/proofsheet.svg RENAME ${application_id}.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Proofsheet project")
set(CPACK_PACKAGE_DESCRIPTION "Opens COCO, VOC, CelebA, YOLO and other datasets in place, to browse,\ncheck and export them.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The scan of shared libraries cannot see what Qt loads at run time.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-image-formats-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, xdg-utils")
include(CPack)
