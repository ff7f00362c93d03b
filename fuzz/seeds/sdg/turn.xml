<?xml version="1.0"?><!-- c --><turn>
  <deliverF id="3" assignment="1 -2 -3"/>
  <deliverR id="4">
    <rawMaterial><constraint weight="1" relation="6" vars="3 1 2"/></rawMaterial>
  </deliverR>
  <buy id="7"/>
  <reoffer id="8" price="0.89"/>
  <create type="104" price="0.5"/>
</turn>
