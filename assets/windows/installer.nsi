; For one user, so that it needs no administrator. scripts/build-windows defines VERSION, STAGE, REMOVALS and OUTPUT.
Target amd64-unicode
Name "Balls"
OutFile "${OUTPUT}"
Icon "balls.ico"
RequestExecutionLevel user
ManifestDPIAware true
InstallDir "$LOCALAPPDATA\Programs\Balls"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Balls"

Page directory
Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

Section
  SetOutPath "$INSTDIR"
  File "${STAGE}/balls.exe" "${STAGE}/README.md"
  File /r "${STAGE}/docs" "${STAGE}/licences"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  WriteRegStr HKCU "${ENTRY}" DisplayName "Balls"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\balls.exe"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  ; The shortcut starts in this folder, which is where screenshots and films go.
  SetOutPath "$DOCUMENTS\Balls"
  CreateShortcut "$SMPROGRAMS\Balls.lnk" "$INSTDIR\balls.exe"
SectionEnd

; Only what was installed: the user may have chosen a folder with other things in it.
Section Uninstall
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Balls.lnk"
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd
