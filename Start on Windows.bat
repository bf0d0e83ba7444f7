@echo off
title Throwdown Kit
if not exist "%~dp0launcher.py" goto zipped
rem Without Python, "python" is a stub that offers the Microsoft Store. So each is tried before it is used.
set PYTHON=py -3
%PYTHON% -I -c "import sys; sys.exit(42)" >nul 2>nul
if "%errorlevel%"=="42" goto found
set PYTHON=python
%PYTHON% -I -c "import sys; sys.exit(42)" >nul 2>nul
if "%errorlevel%"=="42" goto found
echo Python is not on this computer. Install the newest from python.org, and start this again.
goto failed

:zipped
echo This file is still inside the download. Right-click the zip file, choose Extract All, and start it from there.
goto failed

:found
%PYTHON% -I -X utf8 "%~dp0launcher.py" %*
rem A crash gives a status below 0, which "if errorlevel 1" would miss.
if "%errorlevel%"=="0" exit /b 0

:failed
pause
exit /b 1
