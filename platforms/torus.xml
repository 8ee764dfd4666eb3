<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <!-- A smooth model with a cost per message, so that neither a flood of messages nor a lucky message size is free. -->
  <config>
    <prop id="smpi/bw-factor" value="0:1"/>
    <prop id="smpi/lat-factor" value="0:1"/>
    <prop id="smpi/os" value="0:3e-7:0"/>
    <prop id="smpi/ois" value="0:3e-7:0"/>
    <prop id="smpi/or" value="0:3e-7:0"/>
  </config>
  <zone id="machine" routing="Full">
    <!-- 216 hosts on a 6 x 6 x 6 torus -->
    <cluster id="compute" prefix="n" suffix="" speed="10Gf" core="32"
             loopback_bw="10GBps" loopback_lat="200ns"
             radical="0-215" bw="5GBps" lat="300ns" topology="TORUS" topo_parameters="6,6,6"/>
  </zone>
</platform>
