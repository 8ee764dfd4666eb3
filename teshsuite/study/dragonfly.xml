<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <!-- A smooth model with a cost per message, so that no message is free and no size is lucky. -->
  <config>
    <prop id="smpi/bw-factor" value="0:1"/>
    <prop id="smpi/lat-factor" value="0:1"/>
    <prop id="smpi/os" value="0:3e-07:0"/>
    <prop id="smpi/ois" value="0:3e-07:0"/>
    <prop id="smpi/or" value="0:3e-07:0"/>
  </config>
  <zone id="machine" routing="Full">
    <!-- dragonfly: 2 x 2 x 2 x 2 hosts -->
    <cluster id="compute" prefix="n" suffix="" radical="0-15" core="32" speed="10Gf"
             bw="12500MBps" lat="2000ns" loopback_bw="10GBps" loopback_lat="200ns"
             topology="DRAGONFLY" topo_parameters="2,1;2,1;2,1;2"/>
  </zone>
</platform>
