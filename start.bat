@echo off
rem Starts Jancho with a double-click. The file is UTF-8, so the console has to be too.
setlocal
chcp 65001 >nul
title Jancho

rem Each candidate has to run code: the Microsoft Store's stand-in is on PATH but runs none.
rem A new enough Python comes first. An old one is still used, to say that it is too old.
set "PYTHON="
for %%V in (11 0) do for %%P in ("py -3" "python" "python3") do if not defined PYTHON call :try %%P %%V
if not defined PYTHON goto missing

%PYTHON% "%~dp0scripts\start.py" %*
if "%errorlevel%"=="0" exit /b 0
goto failed

:try
call %~1 -c "import sys; sys.exit(42 if sys.version_info >= (3, %2) else 1)" <nul >nul 2>nul
if "%errorlevel%"=="42" set "PYTHON=call %~1"
exit /b 0

:missing
echo Python が見つかりません。雀帳には Python 3.11 以降が必要です。
echo 下のページから入れて、もう一度 start.bat をダブルクリックしてください。
echo.
echo Python was not found. Jancho needs Python 3.11 or newer.
echo Install it from the page below, then double-click start.bat again.
echo.
echo     https://www.python.org/downloads/

:failed
echo.
pause
exit /b 1
