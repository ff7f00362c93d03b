<join name="random"/>
<join name="random"/>
<turn><create type="16 61 221" price="0.72"/><create type="153" price="0.03"/></turn>
<turn><buy id="2"/><buy id="1"/><create type="127 155" price="0.92"/><create type="16 41" price="0.03"/></turn>
<turn><deliverR id="1"><rawMaterial><constraint weight="397" relation="16" vars="8 5 2"/><constraint weight="484" relation="221" vars="2 4 1"/></rawMaterial></deliverR><deliverR id="2"><rawMaterial><constraint weight="3" relation="153" vars="4 8 5"/></rawMaterial></deliverR><reoffer id="3" price="0.91"/><reoffer id="4" price="0.02"/><create type="24 168" price="0.3"/><create type="85 132" price="0.22"/></turn>
<turn><deliverF id="1" assignment="1 -2 -4 5 8"/><deliverF id="2" assignment="-4 5 -8"/><reoffer id="5" price="0.9"/><reoffer id="6" price="0.01"/><reoffer id="7" price="0.29"/><reoffer id="8" price="0.21"/><create type="190 224" price="0.46"/><create type="132 242" price="0.32"/></turn>
