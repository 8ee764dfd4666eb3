<platform version="4.1"><include file="loop.xml"/></platform>
