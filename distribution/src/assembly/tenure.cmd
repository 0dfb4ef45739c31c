@echo off
rem Runs Tenure from an unpacked archive.
setlocal
set "java=java.exe"
if defined JAVA_HOME set "java=%JAVA_HOME:"=%\bin\java.exe"
if exist "%java%" goto run
where /q "%java%" 2>nul && goto run
echo tenure: cannot find "%java%". Install a JDK 17 or later, and put it on PATH or in JAVA_HOME. 1>&2
exit /b 1

:run
"%java%" -XX:+UseSerialGC -XX:-UsePerfData %TENURE_OPTS% -jar "%~dp0tenure.jar" %*
exit /b %ERRORLEVEL%
