<platform version="4.1">
  <config><prop id="smpi/lat-facter" value="0:1"/></config>
  <zone id="site" routing="Full">
    <cluster id="rack" prefix="n" suffix="" radical="0-7" speed="1Gf"
             bw="125mbps"
             lat="50 µs" cores="4"/>
    <cluster id="cube" prefix="c" suffix="" radical="0-8" speed="1Gf" bw="1GBps" lat="1us"
             topology="TORUS" topo_parameters="2,2,2"/>
    <link id="trunk" bandwidth="1,25GBps" latency="-1us"/>
    <zoneRoute src="rack" dst="cube" gw_src="nrack_router" gw_dst="ccube_router"><link_ctn id="trunc"/></zoneRoute>
  </zone>
</platform>
