<join name="random"/>
<join name="random"/>
<turn><create type="1:1 3:0" price="0.72"/><create type="1:1 1:1" price="0.04"/></turn>
<turn><create type="2:1 3:1" price="0.92"/><create type="1:0 2:0" price="0.56"/></turn>
<turn><buy id="2"/><create type="3:0 3:0" price="0.54"/><create type="1:1 2:1" price="0.6"/></turn>
<turn><buy id="3"/><create type="2:1 2:2" price="0.4"/></turn>
<turn><deliverR id="3"><rawMaterial><clause weight="685" literals="6 -1 -3"/><clause weight="490" literals="8 -3"/></rawMaterial></deliverR></turn>
<turn><deliverR id="2"><rawMaterial><clause weight="433" literals="3"/><clause weight="3" literals="4"/></rawMaterial></deliverR></turn>
<turn><deliverF id="2" assignment="3 4"/></turn>
<turn><deliverF id="3" assignment="-1 -3 6 8"/></turn>
