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
    <!-- A fat tree of 2048 hosts, 32 to a leaf switch, tapered 2:1 -->
    <cluster id="compute" prefix="n" suffix="" speed="10Gf" core="32"
             loopback_bw="10GBps" loopback_lat="200ns"
             radical="0-2047" bw="25GBps" lat="500ns" topology="FAT_TREE" topo_parameters="2;32,64;1,16;1,1"/>
  </zone>
</platform>
