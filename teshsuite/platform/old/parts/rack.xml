<cluster id="rack" prefix="power-" suffix="" radical="0-1" power="1000000000"
         bw="1250000000" lat="0.000020" sharing_policy="FULLDUPLEX"/>
